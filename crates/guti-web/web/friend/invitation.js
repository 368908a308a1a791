// The link and the QR code by which a friend joins, or anyone else watches.

import { post } from "../lib/api.js";
import { copyLink, Field } from "../lib/copying.js";
import { useLoad } from "../lib/hooks.js";
import { Button, Dialog, Message } from "../lib/parts.js";
import { h, useState } from "../vendor/preact.js";

const MARGIN = 4;

/** It is dark on light in either theme, as cameras expect. @param {{ rows: string[] }} props */
function QrCode({ rows }) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === "1" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  const side = rows.length + 2 * MARGIN;
  return h(
    "svg",
    {
      class: "qr-code",
      viewBox: `0 0 ${side} ${side}`,
      role: "img",
      "aria-label": "A QR code of the link",
      "shape-rendering": "crispEdges",
    },
    h("rect", { width: side, height: side, fill: "#fff" }),
    h("path", { d: squares.join(""), fill: "#000" }),
  );
}

/** @param {{ id: string, hasSeat: boolean, onClose: () => void }} props `hasSeat` is whether one is still open. */
export function Invitation({ id, hasSeat, onClose }) {
  const { data, error } = useLoad((signal) => post("friend/invitation", { id }, signal), [id]);
  const [said, say] = useState("");
  const copy = () => copyLink(data?.link ?? "").then(say, (fault) => say(fault.message));
  return h(
    Dialog,
    { title: hasSeat ? "Invite your friend" : "Let others watch", onClose },
    h(
      "p",
      null,
      hasSeat
        ? "Your friend scans this code, or opens the link, and takes the other seat. Anyone who comes later watches."
        : "Anyone who scans this code, or opens the link, can watch.",
    ),
    error && h(Message, { text: error }),
    data && [
      !data.reachable &&
        h(
          "p",
          { class: "notice refusal" },
          "Only this computer can open the link just now. To let other devices in, stop Guti and start it again with ",
          h("code", null, "guti serve --host 0.0.0.0"),
          ". This game will still be here.",
        ),
      h(QrCode, { rows: data.code }),
      Field("The link", data.link),
    ],
    h("p", { role: "status" }, said),
    h(
      "p",
      { class: "actions" },
      h(Button, { icon: "link", off: !data, onClick: copy }, "Copy link"),
      h(Button, { onClick: onClose }, "Close"),
    ),
  );
}
