// The controls of a peeling. They, the content and the address always name the same step.

// The place in a sorted list of the last number that is at most this one, or else the first place.
function placeOf(numbers, number) {
  return Math.max(numbers.findLastIndex((other) => other <= number), 0);
}

let addressRetry;

// Stepping adds nothing to the history, so Back leaves the page.
function setAddress(hash) {
  if (location.protocol === "about:") return; // a notebook's frame has no address
  clearTimeout(addressRetry);
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Browsers refuse a long burst of changes, as from a held key: some by throwing, others in silence.
  }
  if (location.hash !== hash) addressRetry = setTimeout(setAddress, 500, hash);
}

// The arrow keys scroll a frame that was reached with the Tab key. A click in one only picks a step.
let clickedFrame;
addEventListener("pointerdown", ({ target }) => { clickedFrame = target.closest(".scroll"); });
addEventListener("keydown", ({ key }) => { if (key === "Tab") clickedFrame = undefined; });

function scrollsByKeyboard(part) {
  return part.matches(".scroll") && part !== clickedFrame;
}

function start(stepper, index) {
  const find = (selector) => stepper.querySelector(selector);
  const peeling = new Peeling(stepper), { data, steps, numbers } = peeling;
  const slider = find("[type=range]"), box = find("[type=number]"), picture = find(".matrix svg");
  const prefix = index ? `#peeling-${index + 1}-step-` : "#step-";
  let place = 0;

  function showOrder() {
    const first = Math.max(Math.min(place - 3, steps.length - 7), 0), near = steps.slice(first, first + 7);
    find(".order tbody").replaceChildren(...near.map((step) => peeling.orderLine(step)));
    find(".order caption").textContent = `The order: steps ${ranges(near.map((step) => step.number))} of ${data.total.toLocaleString("en")}`;
  }

  function mark(step) {
    const neighbours = new Set(step.neighbours.filter(([, j]) => [j, null].includes(step.direction)).map(([number]) => number));
    for (const part of stepper.querySelectorAll("[data-step], [data-until]")) {
      const number = Number(part.dataset.step ?? part.dataset.until);
      part.classList.toggle("gone", number < step.number);
      part.classList.toggle("now", "step" in part.dataset && number === step.number);
      part.classList.toggle("near", "step" in part.dataset && neighbours.has(number));
    }
    picture?.querySelector(".cursor").setAttribute("transform", `translate(0 ${placeOf(data.matrixSteps, step.number)})`);
    stepper.querySelectorAll(".rows th.direction, .graph .now").forEach(centre);
  }

  function show(wanted) {
    place = Math.max(Math.min(wanted, steps.length - 1), 0);
    const step = steps[place];
    slider.value = place;
    slider.setAttribute("aria-valuetext", step.number);
    box.value = step.number;
    // Not `disabled`, which would drop the focus, and the arrow keys with it.
    find(".previous").setAttribute("aria-disabled", place === 0);
    find(".next").setAttribute("aria-disabled", place === steps.length - 1);
    const left = (data.total - step.number).toLocaleString("en");
    find(".notice").textContent = "";
    find(".peeled").replaceChildren("Peel ", indexed("h", step.number), `, row ${step.row}`, element("small", "", ` ${left} to go`));
    find(".remark").replaceChildren(peeling.fragment(step.remark));
    find(".rows").replaceChildren(...peeling.comparison(step));
    find(".current .factored").replaceChildren(...peeling.polynomial(step, step.terms));
    find(".current .expanded").replaceChildren(...peeling.polynomial(step, step.monomials));
    showOrder();
    mark(step);
  }

  // A step that the page lacks is never replaced by another in silence.
  function showNumber(number, instead = placeOf(numbers, number)) {
    show(instead);
    if (numbers[place] === number) return;
    const exists = Number.isInteger(number) && number >= 1 && number <= data.total;
    const why = exists
      ? `Step ${number} is left out of this page, which has only ${ranges(numbers)}.`
      : `There is no step ${number}: the steps go from 1 to ${data.total}.`;
    find(".notice").textContent = `${why} This is step ${numbers[place]}.`;
  }

  function go(showing, ...wanted) {
    showing(...wanted);
    setAddress(prefix + numbers[place]);
  }

  function followAddress() {
    const wanted = location.hash.match(new RegExp(`^${prefix}(\\d+)$`));
    const other = Number(location.hash.match(/^#peeling-(\d+)-step-\d+$/)?.[1]);
    if (wanted) showNumber(Number(wanted[1]));
    else show(place);
    if (!wanted && index === 0 && !Number.isNaN(other) && !(other >= 2 && other <= steppers.length)) {
      const count = steppers.length === 1 ? "one peeling" : `${steppers.length} peelings`;
      find(".notice").textContent = `Nothing has the address ${location.hash}. This page has ${count}, and the steps of this one are #step-1 and so on.`;
    } else if (!wanted) return;
    stepper.focus({ preventScroll: true });
    stepper.scrollIntoView();
  }

  find(".previous").addEventListener("click", () => go(show, place - 1));
  find(".next").addEventListener("click", () => go(show, place + 1));
  slider.addEventListener("input", () => go(show, Number(slider.value)));
  box.addEventListener("change", () => {
    const number = box.value ? Number(box.value) : numbers[place], onward = number === numbers[place] + 1;
    go(showNumber, number, onward ? place + 1 : undefined); // its up arrow must pass a gap
  });
  stepper.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move || event.altKey || event.metaKey || event.target.matches("input") || scrollsByKeyboard(event.target)) return;
    event.preventDefault();
    go(show, place + move);
  });
  stepper.addEventListener("click", (event) => {
    const target = event.target.closest("[data-step], [data-steps]");
    if (!target) return;
    // A vertex of a bipartite graph lies on several rows, and goes round their steps.
    const choices = (target.dataset.steps ?? target.dataset.step).split(" ").map(Number);
    const shown = choices.filter((number) => numbers.includes(number));
    go(showNumber, shown.find((number) => number > numbers[place]) ?? shown[0] ?? choices[0]);
  });
  picture?.addEventListener("click", (event) => {
    const frame = picture.getBoundingClientRect(), side = data.matrixSteps.length;
    const row = Math.floor(((event.clientY - frame.top) / frame.height) * side);
    go(showNumber, data.matrixSteps[Math.max(Math.min(row, side - 1), 0)]);
  });
  // Left to itself, a browser centres the tall stepper, which puts the polynomial under the controls.
  stepper.addEventListener("focusin", ({ target, relatedTarget }) => {
    const arrives = target === stepper || (target.closest(".controls") && !relatedTarget?.closest(".controls"));
    if (arrives && target.matches(":focus-visible")) stepper.scrollIntoView();
  });
  addEventListener("hashchange", followAddress);
  addEventListener("pageshow", followAddress);
  addEventListener("beforeprint", () => find(".printed").replaceChildren(...peeling.printed()));
  show(0);
}

const steppers = document.querySelectorAll(".stepper");
steppers.forEach(start);
