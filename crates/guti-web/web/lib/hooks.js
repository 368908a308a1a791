import { useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { appName } from "./settings.js";

/** @import { Store } from "./store.js" */

/**
 * @template T
 * @param {Store<T>} store
 */
export function useStore(store) {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const watcher = () => redraw({});
    store.watchers.add(watcher);
    return () => void store.watchers.delete(watcher);
  }, [store]);
  return store.value;
}

/**
 * Loads something again whenever `inputs` change. The old data stays until the new comes.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} load
 * @param {unknown[]} inputs
 */
export function useLoad(load, inputs) {
  const [result, setResult] = useState(/** @type {{ data?: T, error?: string }} */ ({}));
  useEffect(() => {
    const work = new AbortController();
    load(work.signal).then(
      (data) => work.signal.aborted || setResult({ data }),
      (error) => work.signal.aborted || setResult(({ data }) => ({ data, error: error.message })),
    );
    return () => work.abort();
  }, inputs);
  return result;
}

/** @param {string | undefined} title */
export function useTitle(title) {
  useEffect(() => {
    document.title = title ? `${title} · ${appName()}` : appName();
  }, [title]);
}

/** The size of the element that is given `ref`, which is 0 until it has been laid out. */
export function useSize() {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = /** @type {HTMLDivElement} */ (ref.current);
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { ref, ...size };
}
