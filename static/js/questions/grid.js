import { all, element, find } from "../common/dom.js";
import { blankRow, faults, filledOptions, isKept, readersDoubt } from "./rows.js";

/** @typedef {import("./rows.js").Row} Row */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const USUAL_OPTIONS = 4;
const ROWS_DRAWN_AT_ONCE = 40;

/**
 * Draws the rows, and writes what she types into them. A row is plain text until it comes near the
 * screen, because 2,000 rows of fields would take a phone many seconds to lay out.
 */
export class Grid {
  /** @type {Row[]} */
  rows = [];
  /** @type {string[]} For each row, why it cannot be played. */
  reasons = [];
  /** @type {string[]} The same, but only as far as its cells show it. */
  #faults = [];
  #lastVisited = -1;
  #list = find("#rows");
  #limits;
  #sentences;
  #onChange;
  #nearScreen = new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, target } of entries) {
        if (isIntersecting) this.#drawFields(this.#indexOf(target));
      }
    },
    { rootMargin: "1200px" },
  );

  /**
   * @param {import("./rows.js").Limits} limits
   * @param {Record<string, string>} sentences One for each reason.
   * @param {() => void} onChange
   */
  constructor(limits, sentences, onChange) {
    this.#limits = limits;
    this.#sentences = sentences;
    this.#onChange = onChange;
    this.#list.addEventListener("input", ({ target }) => this.#edited(target));
    this.#list.addEventListener("click", ({ target }) => this.#clicked(target));
    this.#list.addEventListener("keydown", (event) => this.#keyPressed(event));
  }

  /** @param {Row[]} rows */
  show(rows) {
    this.rows = rows;
    this.reasons = [];
    this.#nearScreen.disconnect();
    this.#list.replaceChildren();
    const hasChoices = rows.some((row) => filledOptions(row).length > 1) || !rows.some(isKept);
    find("#sheet").classList.toggle("pairs", !hasChoices);
    for (const row of rows) this.#append(row);
    for (const index of rows.slice(0, ROWS_DRAWN_AT_ONCE).keys()) this.#drawFields(index);
    this.#check();
  }

  add() {
    const last = this.rows.at(-1);
    if (!last || last.isRemoved || isKept(last)) {
      this.rows.push(blankRow());
      this.#append(blankRow());
    }
    this.#focus(this.rows.length - 1, 0);
  }

  /** Goes to the next row that needs her, and then round again. */
  goToNextFault() {
    const next = this.reasons.findIndex((reason, index) => reason && index > this.#lastVisited);
    const index = next < 0 ? this.reasons.findIndex(Boolean) : next;
    if (index < 0) return;
    this.#lastVisited = index;
    this.#drawFields(index);
    const item = this.#item(index);
    // A tick is the likeliest repair, and it does not raise a phone's keyboard.
    find(filledOptions(this.rows[index]).length > 1 ? "input" : "textarea", item).focus();
    item.scrollIntoView({ block: "center" });
  }

  /** @param {number} index */
  #item = (index) => /** @type {HTMLElement} */ (this.#list.children[index]);

  /** @param {Element} inside */
  #indexOf = (inside) => Number(inside.closest("li")?.dataset.index);

  /** @param {Row} row */
  #append(row) {
    const texts = [row.text, ...row.options.map(({ text }) => text)];
    const item = element("li", [texts.join(" · ")], "waiting");
    item.dataset.index = String(this.#list.children.length);
    this.#list.append(item);
    this.#nearScreen.observe(item);
  }

  /** @param {number} index */
  #drawFields(index) {
    const item = this.#item(index);
    if (!item?.classList.contains("waiting")) return;
    this.#nearScreen.unobserve(item);
    const row = this.rows[index];
    item.classList.remove("waiting");
    item.replaceChildren(fromTemplate("#row", index));
    find(".number", item).textContent = String(index + 1);
    write(find("textarea", item), row.text);
    this.#drawOptions(index);
    this.#drawState(index);
  }

  /**
   * Adds the options that are not drawn yet, and an empty one while there is room for another.
   * @param {number} index
   */
  #drawOptions(index) {
    const { options } = this.rows[index];
    const drawn = find(".options", this.#item(index));
    const isLastEmpty = options.length > 1 && !options.at(-1)?.text;
    const hasSpare = options.length < USUAL_OPTIONS && !isLastEmpty;
    for (let place = drawn.children.length; place < options.length + Number(hasSpare); place++) {
      const { text, isRight } = options[place] ?? { text: "", isRight: place === 0 };
      const letter = LETTERS[place] ?? String(place + 1);
      drawn.append(fromTemplate("#option", index, letter));
      const option = drawn.children[place];
      find(".letter", option).textContent = letter;
      /** @type {HTMLInputElement} */ (find("input", option)).checked = isRight;
      write(find("textarea", option), text);
    }
    for (const option of drawn.children) {
      const isRight = find("input", option).matches(":checked");
      const field = /** @type {HTMLTextAreaElement} */ (find("textarea", option));
      option.classList.toggle("right", isRight);
      option.classList.toggle("empty", !field.value);
      field.placeholder = field.dataset[isRight ? "right" : "wrong"] ?? "";
    }
  }

  /** @param {number} index */
  #drawState(index) {
    const [item, row, reason] = [this.#item(index), this.rows[index], this.reasons[index]];
    item.classList.toggle("faulty", Boolean(reason));
    item.classList.toggle("removed", Boolean(row.isRemoved));
    if (item.classList.contains("waiting")) return;
    const { dataset } = this.#list;
    const sentence = reason === "no_right_answer" ? dataset.tickIt : this.#sentences[reason];
    const place = find(".reason", item);
    if (place.textContent !== (sentence ?? "")) place.textContent = sentence ?? "";
    find(".source", item).textContent = readersDoubt(row) && row.source;
    find(".accept", item).hidden = Boolean(this.#faults[index]);
  }

  #check() {
    this.#faults = faults(this.rows, this.#limits);
    const before = this.reasons;
    this.reasons = this.rows.map(
      (row, index) => (isKept(row) && readersDoubt(row)) || this.#faults[index],
    );
    for (const [index, reason] of this.reasons.entries()) {
      if (reason || before[index] || this.rows[index].isRemoved) this.#drawState(index);
    }
  }

  /** @param {number} index */
  #changed(index) {
    this.#check();
    this.#drawState(index);
    this.#onChange();
  }

  /** @param {EventTarget | null} field */
  #edited(field) {
    if (!(field instanceof HTMLElement)) return;
    if (field instanceof HTMLTextAreaElement) grow(field);
    const index = this.#indexOf(field);
    const item = this.#item(index);
    const [text, ...texts] = fieldsOf(item).map(({ value }) => value);
    const ticks = all("input", item).map((tick) => tick.matches(":checked"));
    const options = texts.map((text, place) => ({ text, isRight: ticks[place] }));
    Object.assign(this.rows[index], { text, options, reason: "", source: "", isEdited: true });
    this.#drawOptions(index);
    this.#changed(index);
  }

  /** @param {EventTarget | null} target */
  #clicked(target) {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    const index = this.#indexOf(button);
    const row = this.rows[index];
    if (button.matches(".accept")) Object.assign(row, { reason: "", isEdited: true });
    else row.isRemoved = button.matches(".remove");
    this.#changed(index);
    find(row.isRemoved ? ".undo" : ".remove", this.#item(index)).focus();
  }

  /**
   * Enter goes down a column, as in a spreadsheet, and so do the arrows from the end of a cell.
   * @param {KeyboardEvent} event
   */
  #keyPressed(event) {
    const { key, target } = event;
    if (event.isComposing || event.shiftKey || event.altKey || event.ctrlKey) return;
    if (key === "Enter" && target instanceof HTMLInputElement) target.click();
    if (!(target instanceof HTMLTextAreaElement)) return;
    const goesDown =
      key === "Enter" || (key === "ArrowDown" && target.selectionStart === target.value.length);
    if (!goesDown && !(key === "ArrowUp" && target.selectionEnd === 0)) return;
    event.preventDefault();
    const from = this.#indexOf(target);
    const step = goesDown ? 1 : -1;
    let index = from + step;
    while (this.rows[index]?.isRemoved) index += step;
    if (this.rows[index]) {
      const column = isKept(this.rows[index]) ? fieldsOf(this.#item(from)).indexOf(target) : 0;
      const field = this.#focus(index, column);
      const caret = goesDown ? field.value.length : 0;
      field.setSelectionRange(caret, caret);
    } else if (key === "Enter") this.add();
  }

  /**
   * @param {number} index
   * @param {number} column
   */
  #focus(index, column) {
    this.#drawFields(index);
    const fields = fieldsOf(this.#item(index));
    const field = fields[Math.min(column, fields.length - 1)];
    field.focus();
    return field;
  }
}

/**
 * @param {Element} item
 * @returns {HTMLTextAreaElement[]}
 */
const fieldsOf = (item) => all("textarea", item);

/**
 * Copies a template, and names its controls after their row and letter.
 * @param {string} selector
 * @param {number} index
 */
function fromTemplate(selector, index, letter = "") {
  const copy = document.importNode(
    /** @type {HTMLTemplateElement} */ (find(selector)).content,
    true,
  );
  for (const control of all("[aria-label]", copy)) {
    const label = control.getAttribute("aria-label") ?? "";
    const named = label.replace("{row}", String(index + 1)).replace("{letter}", letter);
    control.setAttribute("aria-label", named);
  }
  return copy;
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {string} text
 */
function write(field, text) {
  field.value = text;
  grow(field);
}

/**
 * The stylesheet sizes each cell by an invisible copy of its text.
 * @param {HTMLTextAreaElement} field
 */
function grow(field) {
  field.parentElement?.setAttribute("data-text", field.value);
}
