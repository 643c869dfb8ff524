// What is shown over the page: a short form, or a picture at full size.

import { button, chips, element, fill, paragraph } from "./dom.js";

function open(className, ...contents) {
  const dialog = element("dialog", { className, onclose: () => dialog.remove() }, contents);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** It closes once `work` is done. If that fails it says why, and keeps what was typed. */
export function ask(title, contents, verb, work) {
  const trouble = element("div", { role: "alert" });
  const submit = element("button", { className: "main" }, verb);
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    try {
      await work();
      dialog.close();
    } catch (error) {
      fill(trouble, paragraph(error.message, "bad"));
    }
    submit.disabled = false;
  }
  const buttons = chips(submit, button("Cancel", () => dialog.close()));
  const dialog = open("", element("form", { onsubmit }, element("h2", {}, title), contents, trouble, buttons));
}

/** A small picture that is shown large, and can be saved, when it is clicked. */
export function thumbnail(src, alt) {
  function enlarge() {
    const save = element("a", { href: src, download: `${alt}.svg` }, "Save");
    const dialog = open("enlarged", element("div", { className: "heading" }, save, button("Close", () => dialog.close())), element("img", { src, alt }));
    dialog.onclick = () => dialog.close();
  }
  return button(element("img", { src, alt }), enlarge, "picture");
}
