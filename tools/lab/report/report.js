// The report's menus. Everything that they show is already in the page, as text.
"use strict";

function follow(menus, update) {
  for (const menu of menus) menu.addEventListener("change", update);
  update();
}

for (const source of document.querySelectorAll(".source, .pictures .pane")) {
  const menu = source.querySelector("select");
  follow([menu], () => {
    for (const note of source.querySelectorAll("[data-strategy]")) note.hidden = note.dataset.strategy !== menu.value;
  });
}

for (const listings of document.querySelectorAll(".listings")) {
  const form = listings.querySelector(".form");
  for (const pane of listings.querySelectorAll(".pane")) {
    const menu = pane.querySelector("select");
    follow([form, menu], () => {
      const listing = listings.querySelector(`[data-listing="${form.value}${menu.value}"]`);
      pane.querySelector("pre").textContent = listing.content.textContent;
    });
  }
}
