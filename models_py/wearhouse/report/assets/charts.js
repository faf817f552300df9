// Draws each figure when it first comes into view, and all of them for print.
const style = getComputedStyle(document.body);
const colour = (name) => style.getPropertyValue(`--${name}`);

const AXIS = {
  automargin: true,
  fixedrange: true,
  zeroline: false,
  gridcolor: colour("rule"),
  ticklabelstandoff: 4,
  title: { standoff: 10, font: { size: 12, color: colour("muted") } },
};
const TEMPLATE = {
  layout: {
    font: { family: style.fontFamily, size: 12, color: colour("ink") },
    margin: { l: 8, r: 16, t: 8, b: 8 },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    hovermode: "closest",
    dragmode: false,
    xaxis: AXIS,
    yaxis: AXIS,
  },
};

// Starting plotly.js takes longer than all the rest, so the first screen does not wait for it.
function startPlotly() {
  const { text } = document.querySelector("script#plotly");
  document.head.append(Object.assign(document.createElement("script"), { text }));
}

function draw(area, { data, layout }) {
  if (!window.Plotly) startPlotly();
  const width = area.clientWidth;
  // Long names would leave no room for the marks on a phone.
  const font = { size: width < 400 ? 10 : 12 };
  const sized = { ...layout, width, font, template: TEMPLATE };
  Plotly.newPlot(area, data, sized, { displayModeBar: false });
}

function drawHistory(area, x, y, line, layout) {
  const trace = { x, y, mode: "lines+markers", line: { color: line }, marker: { size: 4 } };
  trace.cliponaxis = false;
  draw(area, { data: [trace], layout: { height: 190, ...layout } });
}

function drawRisk(area, times, risks) {
  const yaxis = { tickformat: ".0%", hoverformat: ".1%", rangemode: "tozero" };
  drawHistory(area, times, risks, colour("alarm"), { yaxis });
}

function drawSignal(area, times, values, band) {
  const across = { type: "rect", xref: "paper", x0: 0, x1: 1, layer: "below" };
  // The outline keeps a band visible when every healthy asset has the same value.
  const tint = { fillcolor: colour("band"), line: { color: colour("band"), width: 6 } };
  const shapes = [{ ...across, ...tint, y0: band[0], y1: band[1] }];
  drawHistory(area, times, values, colour("accent"), { shapes });
}

function drawChart(chart) {
  const views = JSON.parse(chart.querySelector("script").textContent);
  const area = chart.querySelector(".plot");
  area.style.minHeight = "";
  draw(area, views[chart.querySelector("select")?.selectedIndex ?? 0]);
}

const charts = [...document.querySelectorAll(".chart")];
const isResized = (area) => area.layout && area.layout.width !== area.clientWidth;
const redraw = () => charts.filter((c) => isResized(c.querySelector(".plot"))).forEach(drawChart);
const viewing = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    viewing.unobserve(target);
    drawChart(target);
  }
});
for (const chart of charts) {
  viewing.observe(chart);
  chart.onchange = () => drawChart(chart);
}
addEventListener("resize", redraw);
// A figure is drawn at a fixed width, so the page takes the paper's width before it is printed.
addEventListener("beforeprint", () => {
  document.body.classList.add("paper");
  charts.forEach(drawChart);
});
addEventListener("afterprint", () => {
  document.body.classList.remove("paper");
  redraw();
});
