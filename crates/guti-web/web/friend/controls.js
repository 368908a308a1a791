// What the two players can propose to each other, and the buttons under their board.

import { isBetweenRounds } from "../board/outlines.js";
import { announce } from "../lib/announce.js";
import { Button } from "../lib/parts.js";
import { agreementsInWords, EndDialog } from "../play/ending.js";
import { linkTo } from "../play/link.js";
import { roundOf } from "../play/rounds.js";
import { h, useEffect, useState } from "../vendor/preact.js";
import { Invitation } from "./invitation.js";

/** @import { FriendNews, Proposal } from "../lib/types.js" */
/** @typedef {{ session: import("./session.js").FriendSession, news: FriendNews }} Props */

/** Each completes "Your friend". @type {Record<Proposal, string>} */
const OFFERS = {
  draw: "offers a draw",
  count: "offers to stop and count",
  "take-back": "asks to take back a move",
  again: "offers to play again",
};

/** What is waiting for an answer: the open seat, or a proposal. @param {Props} props */
function Pending({ session, news: { you, open_seat, proposal, proposer, view } }) {
  const nameOf = (/** @type {string | null | undefined} */ side) => view.players.find(({ id }) => id === side)?.name;
  const asked = proposal && you && proposer !== you ? `Your friend ${OFFERS[proposal]}.` : "";
  useEffect(() => void (asked && announce(asked)), [asked]);
  /** @param {string} words @param {...import("../lib/types.js").Children} buttons */
  const bar = (words, ...buttons) =>
    h("div", { class: "pending notice hint" }, h("p", null, words), h("p", { class: "actions" }, ...buttons));
  if (open_seat && !you) {
    return bar(
      "You are invited to play.",
      h(Button, { look: "primary", onClick: () => session.join() }, `Play as ${nameOf(open_seat)}`),
    );
  }
  if (!proposal || !you) return null;
  const decline = h(Button, { onClick: () => session.act("decline") }, asked ? "Decline" : "Withdraw");
  if (!asked) return bar("Waiting for your friend's answer.", decline);
  return bar(
    asked,
    h(Button, { look: "primary", onClick: () => session.act({ propose: proposal }) }, "Accept"),
    decline,
  );
}

/** @param {Props} props */
function NextSteps({ session, news: { view, proposal, proposals } }) {
  if (isBetweenRounds(view) && !session.value.busy) {
    const deal = h(Button, { look: "primary", onClick: () => session.play("deal") }, `Deal round ${roundOf(view) + 1}`);
    return h("p", { class: "next-steps" }, deal);
  }
  if (!view.result) return null;
  const again = h(Button, { look: "primary", onClick: () => session.act({ propose: "again" }) }, "Play again");
  return h(
    "p",
    { class: "next-steps" },
    !proposal && proposals.includes("again") && again,
    h("a", { class: "button", href: linkTo("play", view.saved) }, "Review"),
  );
}

/** @param {Props & { flip: () => void }} props */
export function Controls({ session, news, flip }) {
  const { id, you, open_seat, proposals, view } = news;
  const [dialog, setDialog] = useState(you && open_seat ? "link" : "");
  const onClose = () => setDialog("");
  useEffect(() => void (open_seat || onClose()), [open_seat]);
  const agreements = proposals.filter((each) => view.agreements.includes(each));
  const propose = (/** @type {Proposal} */ proposal) => () => session.act({ propose: proposal });
  const opens = (/** @type {string} */ name) => () => setDialog(name);
  const toolbar = h(
    "div",
    { class: "toolbar", role: "group", "aria-label": "Game controls" },
    you && [
      h(Button, { icon: "undo", off: !proposals.includes("take-back"), onClick: propose("take-back") }, "Take back"),
      h(Button, { icon: "agree", off: !agreements.length, onClick: opens("agree") }, "Offer a draw"),
      h(Button, { icon: "resign", off: !!view.result || !!open_seat, onClick: opens("resign") }, "Resign"),
    ],
    h(Button, { icon: "flip", onClick: flip }, "Flip"),
    h(Button, { icon: "link", onClick: opens("link") }, "Link"),
  );
  return h(
    "div",
    { class: "controls" },
    h(Pending, { session, news }),
    h(NextSteps, { session, news }),
    toolbar,
    dialog === "link" && h(Invitation, { id, hasSeat: !!open_seat, onClose }),
    dialog === "resign" &&
      h(EndDialog, {
        title: "Resign?",
        words: "The game ends as a loss.",
        deeds: [{ label: "Resign", act: () => session.act("resign") }],
        onClose,
      }),
    dialog === "agree" &&
      h(EndDialog, {
        title: "Offer to stop?",
        words: `${agreementsInWords(agreements)} Your friend must accept.`,
        deeds: agreements.map((each) => ({
          label: each === "draw" ? "Offer the draw" : "Offer to count",
          act: propose(each),
        })),
        onClose,
      }),
  );
}
