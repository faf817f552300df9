// The work list: search, sort and open an asset. Users' text only ever becomes a text node.
{
  const PAGE = 15;
  const MOST_PRINTED = 500;
  const section = document.querySelector("#work-list");
  const dialog = document.querySelector("dialog");
  const [search, body, status, more] = ["input", "tbody", "[role=status]", ".more"].map((part) =>
    section.querySelector(part),
  );
  const headings = [...section.querySelectorAll("th")];
  const list = JSON.parse(section.querySelector("script").textContent);
  const collator = new Intl.Collator("en", { numeric: true });
  let sorted = list.rows;
  let matches = sorted;
  let shown = PAGE;

  const element = (tag, className, ...children) => {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  };
  const isDue = (row) => row.at(-1) === 1;
  const count = (value) => value.toLocaleString("en");
  const amount = (value) =>
    count(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

  const cells = {
    rank: count,
    number: amount,
    life: (life) => (life >= list.lifeCap ? "more than " : "") + amount(life),
    text: String,
    asset: (id) => element("button", "", id),
    action: (text, row) => text && element("span", isDue(row) ? "due" : "", text),
    risk: (risk) =>
      element(
        "span",
        "",
        Object.assign(element("meter", ""), { value: risk, ariaHidden: true }),
        `${(100 * risk).toFixed(1)}%`,
      ),
  };

  const render = (rows = shown) => {
    const visible = matches.slice(0, rows);
    body.replaceChildren(
      ...visible.map((row) => {
        const line = element("tr", "");
        headings.forEach(({ className: kind }, at) =>
          line.append(element("td", kind, row[at] === null ? "" : cells[kind](row[at], row))),
        );
        line.onclick = () => open(row);
        return line;
      }),
    );
    const cut = list.rows.length < list.inService;
    status.textContent =
      `Showing ${count(visible.length)} of ${count(matches.length)}` +
      (search.value.trim() ? " matches." : " assets.") +
      (cut ? ` This file holds the first ${count(list.rows.length)} of ${count(list.inService)}.` : "");
    more.hidden = visible.length === matches.length;
  };

  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    matches = sorted.filter((row) =>
      words.every((word) => row.some((cell) => cell?.toLowerCase?.().includes(word))),
    );
    shown = PAGE;
    render();
  };

  const sortBy = (heading, at) => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    headings.forEach((other) => (other.ariaSort = null));
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const isEmpty = (cell) => cell === null || cell === "";
    const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
    sorted = [...list.rows].sort(
      (a, b) => isEmpty(a[at]) - isEmpty(b[at]) || sign * compare(a[at], b[at]),
    );
    filter();
  };

  const open = async (row) => {
    const [priority, id] = row;
    const detail = list.details[priority - 1];
    const history = list.histories[priority - 1];
    const content = dialog.querySelector(".detail");
    const note = (text) => element("p", "note", text);
    const fact = ([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value));
    content.querySelectorAll(".plot").forEach((plot) => Plotly.purge(plot));
    dialog.querySelector("h2").textContent = `Asset ${id}`;
    content.replaceChildren();
    if (!dialog.open) dialog.showModal();
    // A phone has no room for these columns in the list.
    const texts = headings
      .map((heading, at) => [heading.textContent, row[at]])
      .filter(([, text], at) => text && headings[at].className === "text");
    if (!detail) {
      content.append(element("dl", "facts", ...texts.map(fact)));
      content.append(note("Its reasons are left out of this file. Ask for them with wearhouse explain."));
      return;
    }
    content.append(
      element("p", "lead", detail.verdict),
      element("dl", "facts", ...[...detail.facts, ...texts].map(fact)),
      element("h3", "", "What raises the risk"),
      element("ol", "", ...detail.reasons.map((reason) => element("li", "", reason))),
    );
    if (!history) {
      content.append(note(`Only the first ${count(list.histories.length)} assets have charts.`));
      return;
    }
    const grid = element("div", "grid");
    const plot = (title) => {
      const area = element("div", "plot");
      grid.append(element("figure", "", element("h3", "", title), area));
      return area;
    };
    content.append(grid, note("The band is the usual range that the reason quotes."));
    // Let the words be read while plotly.js starts.
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    if (!grid.isConnected) return;
    drawRisk(plot("Risk over time"), history.times, history.risks);
    for (const [title, values, band] of history.curves) {
      drawSignal(plot(title), history.times, values, band);
    }
  };

  search.oninput = filter;
  headings.forEach((heading, at) => (heading.onclick = () => sortBy(heading, at)));
  more.onclick = () => render((shown += 5 * PAGE));
  dialog.querySelector(".close").onclick = () => dialog.close();
  // On paper the list goes on to the last asset to call in.
  addEventListener("beforeprint", () =>
    render(Math.max(shown, Math.min(matches.findLastIndex(isDue) + 1, MOST_PRINTED))),
  );
  addEventListener("afterprint", () => render());
  filter();
}
