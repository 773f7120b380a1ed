// The steps of a peeling as elements. All text goes in as text nodes, or as copies of markup that the page came with.

function indexed(letter, number) {
  return element("span", "math", element("i", "", letter), element("sub", "", String(number)));
}

function between(separator, items) {
  return items.flatMap((item) => [separator, item]).slice(1);
}

// Sorted numbers as in "1–3, 7". A long list ends in dots.
function ranges(numbers) {
  const firsts = numbers.filter((number, i) => numbers[i - 1] !== number - 1);
  const lasts = numbers.filter((number, i) => numbers[i + 1] !== number + 1);
  const runs = firsts.map((first, i) => (first === lasts[i] ? first : `${first}–${lasts[i]}`));
  return runs.slice(0, 20).join(", ") + (runs.length > 20 ? ", …" : "");
}

class Peeling {
  constructor(stepper) {
    this.data = JSON.parse(stepper.querySelector("script").textContent);
    this.fragments = [...stepper.querySelector("template").content.children];
    this.steps = this.data.steps.map(([number, row, direction, columns, labels, neighbours, remark, terms, monomials]) => (
      { number, row, direction, columns: this.data.columns[columns], labels, neighbours, remark, terms, monomials }
    ));
    this.numbers = this.steps.map((step) => step.number);
  }

  fragment(index) {
    return this.fragments[index].cloneNode(true);
  }

  coordinate(j) {
    return this.fragment(this.data.coordinates[j]);
  }

  pattern(step) {
    const cells = step.labels.map((label, i) => (
      element("span", "", ...(this.data.whole ? [] : [this.coordinate(step.columns[i]), " = "]), this.fragment(label))
    ));
    return ["(", ...between(", ", cells), this.data.whole ? ")" : ", …)"];
  }

  polynomial(step, terms) {
    const lines = terms.map((term) => element("span", "term", ...term.map((index) => this.fragment(index)), " "));
    return terms.length ? [element("span", "left", indexed("Q", step.number), " = "), element("span", "terms", ...lines)] : [];
  }

  // The lines of a table of the row and its neighbours. Long names go down its side, where they can be read.
  comparison(step) {
    const mark = (j, changed) => (j === changed ? "differs" : j === step.direction ? "direction" : "");
    const line = (number, state, changed, label) => {
      const cells = [
        element("th", "", indexed("h", number), " ", element("small", "", state)),
        ...step.columns.map((j, i) => element("td", mark(j, changed), this.fragment(j === changed ? label : step.labels[i]))),
      ];
      for (const cell of cells) {
        cell.dataset.step = number;
        cell.classList.toggle("elsewhere", changed !== undefined && ![null, changed].includes(step.direction));
      }
      return cells;
    };
    const heads = [element("td"), ...step.columns.map((j) => element("th", mark(j), this.coordinate(j)))];
    const lines = [
      heads,
      line(step.number, "now"),
      ...step.neighbours.map(([number, j, label]) => line(number, number > step.number ? "later" : "peeled", j, label)),
    ];
    const wide = heads.reduce((letters, head) => letters + head.textContent.length, 0) > 60;
    return (wide ? heads.map((_, i) => lines.map((cells) => cells[i])) : lines).map((cells) => element("tr", "", ...cells));
  }

  orderLine(step) {
    const line = element(
      "tr", "",
      element("th", "", indexed("h", step.number)),
      element("td", "", `row ${step.row}`),
      element("td", "", ...this.pattern(step)),
      element("td", "", step.direction === null ? "none" : this.coordinate(step.direction)),
    );
    line.dataset.step = step.number;
    return line;
  }

  // For paper: the steps one after another, under a statement of which they are.
  printed() {
    const steps = this.steps.slice(0, this.data.printed), total = this.data.total.toLocaleString("en");
    const statement = steps.length === this.data.total
      ? `Every step is printed, ${total} in all.`
      : `Printed here, out of ${total} steps: ${ranges(steps.map((step) => step.number))}. The others are left out; certify show --steps chooses which are shown.`;
    return [element("p", "", statement, " High factors are shaded."), ...steps.map((step) => element(
      "div", "printed-step",
      element("p", "", indexed("h", step.number), " = ", ...this.pattern(step), `, row ${step.row}. `, this.fragment(step.remark)),
      element("div", "polynomial factored", ...this.polynomial(step, step.terms)),
      element("div", "polynomial expanded", ...this.polynomial(step, step.monomials)),
    ))];
  }
}
