// Improves forms when JavaScript is available. Nothing here is needed to stop duplicate
// submissions, because the server does that.

const BUSY_MILLISECONDS = 15_000; // then the button resets, in case the user stopped the request

function addRow(button) {
  const row = button.previousElementSibling.cloneNode(true);
  row.querySelectorAll("input").forEach((input) => (input.value = ""));
  button.before(row);
  row.querySelector("input").focus();
}

function filterChoices(search) {
  const wanted = search.value.trim().toLowerCase();
  for (const choice of document.getElementById(search.dataset.narrow).children) {
    choice.hidden = !choice.textContent.toLowerCase().includes(wanted);
  }
}

// Shows a lasting error for an incomplete time, because the browser's own message soon disappears.
function showTimeError(input) {
  const error = Object.assign(document.createElement("div"), { className: "error", id: `${input.id}-error`, role: "alert" });
  const label = input.labels[0].firstChild.textContent.trim();
  error.textContent = `${label}: Complete the date and the time, including seconds and any AM or PM, or clear the field.`;
  input.closest(".filters").append(error);
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", error.id);
}

function clearTimeError(input) {
  document.getElementById(`${input.id}-error`)?.remove();
  input.removeAttribute("aria-invalid");
}

document.addEventListener(
  "invalid",
  (event) => {
    const input = event.target;
    if (input.type !== "datetime-local") return;
    event.preventDefault();
    clearTimeError(input);
    showTimeError(input);
    input.form.querySelector(":invalid:not(fieldset)").focus();
  },
  { capture: true },
);

// Clearing a half-typed time fires no input event, as its value was already empty.
for (const type of ["input", "keyup"]) {
  document.addEventListener(type, ({ target }) => {
    const isFromTheBrowser = document.getElementById(`${target.id}-error`)?.role === "alert";
    if (isFromTheBrowser && target.validity.valid) clearTimeError(target);
  });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-add-row]")) addRow(button);
  // Ignore the second click of a double click, which may land on a button of the next page.
  if (button?.type === "submit" && event.detail > 1) event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-narrow]")) filterChoices(target);
  else if (target.form?.matches("[data-unsaved]") && target.name !== "sample") {
    target.form.dataset.unsaved = "yes";
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-narrow]")) event.preventDefault();
});

document.addEventListener("submit", ({ target: form, submitter }) => {
  if (form.dataset.unsaved) form.dataset.unsaved = "";
  submitter?.setAttribute("aria-busy", "true");
  setTimeout(() => submitter?.removeAttribute("aria-busy"), BUSY_MILLISECONDS);
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved=yes]")) event.preventDefault();
});

// Turn the response to a POST into an ordinary history entry. Otherwise Back would ask to submit the
// form again.
if (document.body.dataset.address) history.replaceState(null, "", document.body.dataset.address);

// Browsers ignore autofocus in a frame on another site.
document.querySelector("[autofocus][tabindex]")?.focus();
