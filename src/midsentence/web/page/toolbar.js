// A row of buttons that is one Tab stop. The arrow keys, Home and End move within it.

export function fillToolbar(toolbar, buttons) {
  const hadFocus = toolbar.contains(document.activeElement);
  buttons.forEach((button, at) => (button.tabIndex = at ? -1 : 0));
  toolbar.replaceChildren(...buttons);
  if (hadFocus) buttons[0]?.focus();
  toolbar.onkeydown = (event) => {
    const at = buttons.indexOf(event.target);
    const targets = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 };
    if (at < 0 || !(event.key in targets) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const target = buttons.at(targets[event.key] % buttons.length);
    event.target.tabIndex = -1;
    target.tabIndex = 0;
    target.focus();
  };
}
