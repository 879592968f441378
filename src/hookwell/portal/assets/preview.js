// Keeps the preview in a webhook's form, and the format that its URL suggests, up with the typing.

const TYPING_PAUSE_MILLISECONDS = 300;
const PREVIEWED = ["url", "filter", "format", "template", "sample"];

function keepPreviewCurrent(pane) {
  const { elements: fields } = pane.closest("form");
  const part = pane.closest("details");
  let timer = null;
  let asked = null;
  let isAsking = false;

  function question() {
    const values = new URLSearchParams({ csrf: fields.csrf.value, webhook: pane.dataset.webhook });
    for (const name of PREVIEWED) values.set(name, fields[name].value);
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
    for (const fresh of [...page.body.children]) update(document.getElementById(fresh.id), fresh);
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
