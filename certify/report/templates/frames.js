// Whatever does not fit says so: a frame that scrolls gets a note, and a shrunken graph a way to enlarge it.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function noteOverflow(frame) {
  const ways = [
    frame.scrollWidth > frame.clientWidth + 1 && "sideways",
    frame.scrollHeight > frame.clientHeight + 1 && "down",
  ].filter(Boolean);
  frame.nextElementSibling.textContent = ways.length ? `Only part is in view: scroll ${ways.join(" and ")} for the rest.` : "";
  frame.classList.toggle("cut", ways.length > 0);
  if (ways.length) frame.tabIndex = 0;
  else frame.removeAttribute("tabindex");
}

// Scrolls the frame alone, never the page.
function centre(part) {
  const frame = part.closest(".scroll"), inner = part.getBoundingClientRect(), outer = frame.getBoundingClientRect();
  if (inner.left < outer.left || inner.right > outer.right) frame.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  if (inner.top < outer.top || inner.bottom > outer.bottom) frame.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
}

for (const frame of document.querySelectorAll(".scroll")) {
  frame.after(element("p", "more"));
  const observer = new ResizeObserver(() => noteOverflow(frame));
  observer.observe(frame);
  observer.observe(frame.firstElementChild);
}

for (const figure of document.querySelectorAll(".graph")) {
  const button = figure.querySelector(".enlarge"), picture = figure.querySelector("svg");
  const offer = () => {
    const enlarged = figure.classList.contains("enlarged");
    button.textContent = enlarged ? "Fit the graph" : "Enlarge the graph";
    button.hidden = !enlarged && picture.getBoundingClientRect().width >= 0.9 * picture.viewBox.baseVal.width;
  };
  offer();
  addEventListener("resize", offer);
  button.addEventListener("click", () => {
    figure.classList.toggle("enlarged");
    offer();
    centre(figure.querySelector(".now") ?? figure.querySelector(".node"));
    figure.scrollIntoView({ block: "nearest" });
  });
}
