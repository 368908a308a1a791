// Pages and parts that are fetched only by those who look at them.

import { h } from "../vendor/preact.js";
import { get } from "./api.js";
import { useLoad } from "./hooks.js";
import { Loading } from "./parts.js";

/**
 * A browser never retries a module that failed, so this first waits until the server answers.
 * @template M
 * @param {() => Promise<M>} fetchModule
 * @param {AbortSignal} [signal]
 */
export async function whenReachable(fetchModule, signal) {
  await get("settings", {}, signal);
  return fetchModule();
}

/**
 * @template P
 * @param {() => Promise<import("preact").FunctionComponent<P>>} fetchPart
 */
export function onDemand(fetchPart) {
  /** Once it has come, it is drawn at once. @type {import("preact").FunctionComponent<P> | undefined} */
  let Part;
  return (/** @type {P & import("preact").Attributes} */ props) => {
    const { error } = useLoad(async (signal) => {
      Part ??= await whenReachable(fetchPart, signal);
    }, []);
    return Part ? h(Part, props) : h(Loading, { error });
  };
}
