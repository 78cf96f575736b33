// The "Aa" menu. It runs before anything is drawn, so that no page flashes in the wrong colours.
// The choices stay in this browser, and become the root's data attributes for base.css.
"use strict";

{
  const KEY = "wikitrail-display";
  const root = document.documentElement;
  // In the order of the menu's words. The empty value of each setting is its default.
  const SETTINGS = {
    size: ["", "large", "huge"],
    spacing: ["", "wide"],
    typeface: ["", "plain"],
    colours: ["", "light", "dark"],
  };

  function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  addEventListener("DOMContentLoaded", () => {
    const form = document.querySelector(".display form");
    const lines = form.dataset.words.split("\n");
    for (const [name, values] of Object.entries(SETTINGS)) {
      const [heading, ...labels] = lines.shift().split("|");
      const group = add(form, "fieldset");
      add(group, "legend", { textContent: heading });
      for (const value of values) {
        const label = add(group, "label");
        add(label, "input", { type: "radio", name, value });
        label.append(labels.shift());
      }
    }
  });

  function restore() {
    Object.assign(root.dataset, JSON.parse(localStorage.getItem(KEY)));
    for (const input of document.querySelectorAll(".display input")) {
      input.checked = input.value === (root.dataset[input.name] ?? "");
    }
  }

  restore();
  for (const type of ["DOMContentLoaded", "pageshow", "storage"]) addEventListener(type, restore);

  addEventListener("change", ({ target }) => {
    if (!target.matches(".display input")) return;
    root.dataset[target.name] = target.value;
    localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(new FormData(target.form))));
  });

  for (const type of ["click", "focusin", "keydown"]) {
    addEventListener(type, ({ target, key }) => {
      const menu = document.querySelector(".display[open]");
      if (!menu || (key !== "Escape" && menu.contains(target))) return;
      menu.open = false;
      if (key === "Escape") menu.querySelector("summary").focus();
    });
  }
}
