// The slider. Every round is already in the page, hidden but for the last.
"use strict";
{
  const slider = document.querySelector(".slider");
  const range = slider.querySelector("input");
  const frames = [...document.querySelectorAll(".frame")];
  const boards = [...document.querySelectorAll(".board")];

  const show = () => {
    const shown = frames[range.valueAsNumber];
    for (const frame of frames) frame.hidden = frame !== shown;
    for (const board of boards) board.hidden = board !== boards[shown.dataset.board];
    range.setAttribute("aria-valuetext", shown.querySelector("h3").textContent);
  };

  range.addEventListener("input", show);
  for (const button of slider.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      range.valueAsNumber += Number(button.dataset.step);
      show();
    });
  }
  slider.hidden = false;
  show();
}
