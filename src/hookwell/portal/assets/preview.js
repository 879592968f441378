// Keeps the preview in a webhook's form, and what else follows from its fields, up with the typing.

const TYPING_PAUSE_MILLISECONDS = 300;
const PREVIEWED = [
  ...["url", "auth", "auth_token_url", "event_type", "events"],
  ...["filter", "format", "template", "sample", "default_sample"],
];

function keepPreviewCurrent(pane) {
  const { elements: fields } = pane.closest("form");
  const part = pane.closest("details");
  let timer = null;
  let asked = null;
  let isAsking = false;

  function question() {
    const values = new URLSearchParams({ csrf: fields.csrf.value, webhook: pane.dataset.webhook });
    for (const [name, value] of new FormData(pane.closest("form"))) {
      if (PREVIEWED.includes(name)) values.append(name, value);
    }
    if (!part.open) values.delete("sample"); // and so nothing is evaluated
    return values;
  }

  // One request at a time, so that no answer overtakes a later one.
  async function ask() {
    const body = question();
    if (isAsking || String(body) === asked) return;
    [isAsking, asked] = [true, String(body)];
    const [status, page] = await fetchPage(pane.dataset.preview, { method: "POST", body }).catch(() => []);
    isAsking = false;
    if (String(question()) !== asked) return ask();
    if (status === 200) show(page);
    else showFailure(page?.getElementById("problem")?.textContent ?? "Check your connection and your sign-in.");
  }

  function show(page) {
    enhance(page);
    const sample = page.getElementById("sample")?.value;
    for (const fresh of [...page.body.children]) {
      const shown = document.getElementById(fresh.id);
      // The list of samples may be open, so it changes only when the choice does.
      if (shown && (fresh.id !== "sample" || sample !== shown.value)) update(shown, fresh);
    }
    if (sample) fields.sample.value = sample;
    asked = String(question());
    for (const name of ["filter", "template"]) {
      if (document.getElementById(`${name}-error`)) fields[name].setAttribute("aria-invalid", "true");
      else fields[name].removeAttribute("aria-invalid");
    }
    fields.preview.hidden = true;
  }

  function showFailure(reason) {
    const notice = Object.assign(document.createElement("p"), { className: "notice warn" });
    notice.textContent = `The preview could not be updated. ${reason}`;
    document.getElementById("verdict").replaceChildren(notice);
    document.getElementById("rendered").replaceChildren();
    fields.preview.hidden = false;
    asked = null;
  }

  function useFormat(format) {
    fields.format.value = format;
    part.open = part.parentElement.open = true;
    fields.format.focus();
    fields.format.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("input", ({ target }) => {
    if (!PREVIEWED.includes(target.name)) return;
    clearTimeout(timer);
    timer = setTimeout(ask, TYPING_PAUSE_MILLISECONDS);
  });
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[name=preview], button[name=use_format]");
    if (!button) return;
    event.preventDefault();
    if (button.name === "use_format") useFormat(button.value);
    ask();
  });
  part.addEventListener("toggle", () => part.open && ask());
  if (part.open) asked = String(question()); // the page came with its preview
  fields.preview.hidden = true;
}

document.querySelectorAll("fieldset:enabled [data-preview]").forEach(keepPreviewCurrent);
