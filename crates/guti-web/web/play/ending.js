// The dialogs by which people end a game before the rules do.

import { Button, Dialog } from "../lib/parts.js";
import { h } from "../vendor/preact.js";

/** @typedef {{ label: string, act: () => unknown }} Deed */

/** @param {{ title: string, words: string, deeds: Deed[], onClose: () => void }} props */
export function EndDialog({ title, words, deeds, onClose }) {
  const button = (/** @type {Deed} */ { label, act }) => {
    const onClick = () => {
      onClose();
      act();
    };
    return h(Button, { look: "primary", onClick }, label);
  };
  return h(
    Dialog,
    { title, onClose },
    h("p", null, words),
    h("p", { class: "actions" }, deeds.map(button), h(Button, { onClick: onClose }, "Play on")),
  );
}

/** @param {string[]} agreements */
export function agreementsInWords(agreements) {
  const count =
    " Or stop and count, as if the game had ended here. Players do that when the last counters only circle.";
  return `You can call it a draw.${agreements.includes("count") ? count : ""}`;
}
