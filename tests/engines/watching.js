// Runs before a page's own scripts, and keeps its faults where they outlive the page.
{
  const keep = (fault) => {
    const faults = JSON.parse(sessionStorage.getItem("faults") ?? "[]");
    sessionStorage.setItem("faults", JSON.stringify([...faults, fault]));
  };
  const lost = ({ target }) => `Not loaded: ${target.src ?? target.href}`;
  addEventListener("error", (event) => keep(event.message ?? lost(event)), { capture: true });
  addEventListener("unhandledrejection", (event) => keep(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => keep(event.violatedDirective));
}
