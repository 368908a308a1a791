// The buttons under the board.

import { useStore } from "../lib/hooks.js";
import { Button } from "../lib/parts.js";
import { h, useState } from "../vendor/preact.js";
import { agreementsInWords, EndDialog } from "./ending.js";
import { NewGame } from "./new-game.js";
import { PACES, pace } from "./pace.js";
import { isPerson, seatingOf } from "./seating.js";

/** @import { Rules, View } from "../lib/types.js" */

export function PaceControl() {
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const onChange = (event) => pace.set(event.currentTarget.value);
  const options = Object.keys(PACES).map((name) => h("option", { value: name }, name));
  return h(
    "label",
    { class: "pace" },
    h("span", null, "Speed"),
    h("select", { value: useStore(pace), onChange }, options),
  );
}

/** @param {{ session: import("./session.js").Session, view: View, rules: Rules, choosing: import("./choosing.js").Choosing, flip: () => void }} props */
export function Toolbar({ session, view, rules, choosing, flip }) {
  const [dialog, setDialog] = useState("");
  const { busy } = session.value;
  const onClose = () => setDialog("");
  const quitter = view.players.find(({ id }) => id === (isPerson(view) ? view.to_move : seatingOf(view).side));
  // Between two people, the side to move is about to change while the board is busy.
  const isChanging = busy && !seatingOf(view).level;
  const canResign = quitter && !view.result && session.at === undefined && !isChanging;
  const isMidChain = choosing.path.length > 1;
  const undo = isMidChain ? choosing.back : () => session.undo();
  const canHint = !busy && !view.result && isPerson(view);
  return h(
    "div",
    { class: "toolbar", role: "group", "aria-label": "Game controls" },
    h(Button, { icon: "undo", off: !isMidChain && !session.canUndo, onClick: undo }, "Undo"),
    h(Button, { icon: "redo", off: !session.undone.length, onClick: () => session.redo() }, "Redo"),
    h(Button, { icon: "hint", off: !canHint, onClick: () => session.askHint() }, "Hint"),
    h(Button, { icon: "flip", onClick: flip }, "Flip"),
    view.players.every(({ level }) => !level) &&
      h(Button, { icon: "agree", off: !canResign, onClick: () => setDialog("agree") }, "Agree"),
    h(Button, { icon: "resign", off: !canResign, onClick: () => setDialog("resign") }, "Resign"),
    h(Button, { icon: "plus", onClick: () => setDialog("new") }, "New game"),
    dialog === "new" && h(NewGame, { session, view, rules, onClose }),
    dialog === "resign" &&
      h(EndDialog, {
        title: `Resign as ${quitter?.name}?`,
        words: "The game ends as a loss. Undo takes it back.",
        deeds: [{ label: "Resign", act: () => view.result || session.end({ resigned: quitter?.id }) }],
        onClose,
      }),
    dialog === "agree" &&
      h(EndDialog, {
        title: "Do you both agree to stop?",
        words: agreementsInWords(view.agreements),
        deeds: view.agreements.map((agreed) => ({
          label: agreed === "draw" ? "Agree a draw" : "Stop and count",
          act: () => session.end({ agreed }),
        })),
        onClose,
      }),
  );
}
