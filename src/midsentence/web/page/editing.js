// Changes a text field as typing would, so that the browser's Undo can take the change back.

// Setting `value` would empty the undo history. No standard call keeps it, so every browser still has execCommand.
export function replaceRange(field, start, end, replacement) {
  if (field.value.slice(start, end) === replacement) return;
  field.focus({ preventScroll: true });
  field.select(); // moving the selection parts this step from the typing before it
  field.setSelectionRange(start, end);
  if (!document.execCommand(replacement ? "insertText" : "delete", false, replacement)) {
    field.setRangeText(replacement, start, end, "end");
  }
}

export const replaceAll = (field, replacement) => replaceRange(field, 0, field.value.length, replacement);
