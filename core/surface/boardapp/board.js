// @ts-check
// Reads the board through the host, draws it, and advances a part on a tap.
import { connect, reportHeight, request } from "./host.js";
import { DELIVERED, element, tableName, ticketCard } from "./ticket.js";
import { language, t } from "./words.js";

/**
 * @typedef {import("./ticket.js").Ticket} Ticket
 * @typedef {{ comandas: Ticket[], resumen: { retrasadas: number }, nombres_de_estacion?: Record<string, string> }} Board
 * @typedef {{ isError?: boolean, content?: { text?: string }[] }} ToolResult
 * @typedef {{ folio: number, estacion: string, lineas: number[], desde: string }} Step the arguments of avanzar_pedido
 */

const POLL_MS = 5000;
const READ_PATIENCE_MS = 20_000;
/** Long, because a host may first ask its user for permission. */
const CALL_PATIENCE_MS = 60_000;
/** How long taps are ignored after the buttons change. Such a tap was aimed at what was there before. */
const TAP_PAUSE_MS = 600;
const PAGE_SIZE = 8;

/** @type {Board | undefined} */
let board;
let readAt = new Date();
let readProblem = "";
/** Why the last tap failed. @type {{ folio: number, text: string } | undefined} */
let refusal;
/** What the model was told, which is shown only while there is no board. */
let toolAnswer = "";
/** The table that the model asked about. */
let askedTable = "";
/** @type {{ station?: string, table?: string }} */
let filter = {};
let shownLimit = PAGE_SIZE;

let calling = false;
let drawnButtons = "";
let pauseTimer = 0;
let pollTimer = 0;
let lastRead = 0;
let onScreen = true;
let tornDown = false;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {ToolResult} result */
const textOf = (result) => (result.content ?? []).map((block) => block.text ?? "").join("\n");
/** @param {unknown} error */
const reasonOf = (error) => (error instanceof Error ? error.message : String(error));
/** @param {string} station */
const stationName = (station) => Object.entries(board?.nombres_de_estacion ?? {}).find(([id]) => id === station)?.[1] ?? station[0].toUpperCase() + station.slice(1);
const isVisible = () => onScreen && !document.hidden && !tornDown;

/** Reads the board. After a failure it stops polling, since a host may ask its user about each read. */
async function refresh() {
  clearTimeout(pollTimer);
  const thisRead = ++lastRead;
  try {
    const { contents } = await request("resources/read", { uri: "tizon://tablero" }, READ_PATIENCE_MS);
    if (thisRead !== lastRead) return;
    board = JSON.parse(contents[0].text);
    readAt = new Date();
    readProblem = "";
    if (isVisible()) pollTimer = setTimeout(refresh, POLL_MS);
  } catch (error) {
    if (thisRead !== lastRead) return;
    const reason = reasonOf(error);
    const time = readAt.toLocaleTimeString(language, { timeStyle: "short" });
    readProblem = t(`Esta aplicación no dejó leer el tablero (${reason}).`, `This application did not let the board be read (${reason}).`);
    if (board) readProblem += t(` Lo que ves es de las ${time}.`, ` What you see is from ${time}.`);
    byId("spoken").textContent = readProblem;
  }
  draw();
}

function followVisibility() {
  clearTimeout(pollTimer);
  if (isVisible() && !readProblem) refresh();
}

/**
 * Calls avanzar_pedido. `desde` makes the server refuse a step that was already taken.
 * @param {HTMLElement} button
 */
async function advance(button) {
  if (calling || pauseTimer) return;
  /** @type {Step} */
  const step = JSON.parse(button.dataset.call ?? "");
  calling = true;
  button.textContent = t("Enviando…", "Sending…");
  showLock();
  refusal = undefined;
  let problem = "";
  let refused = false;
  try {
    /** @type {ToolResult} */
    const result = await request("tools/call", { name: "avanzar_pedido", arguments: step }, CALL_PATIENCE_MS);
    refused = Boolean(result.isError);
    if (refused) problem = textOf(result) || t("No se pudo avanzar.", "It could not be advanced.");
    else byId("spoken").textContent = textOf(result);
  } catch (error) {
    // The call may have reached the kitchen all the same, so this does not say that nothing changed.
    const reason = reasonOf(error);
    problem = t(`Esta aplicación no permitió o no confirmó el avance de la comanda #${step.folio} (${reason}). Puedes pedirlo en la conversación.`,
      `This application did not allow or did not confirm the step on ticket #${step.folio} (${reason}). You can ask for it in the conversation.`);
  }
  await refresh();
  // The usual refusal is of a step that someone else took first. The server words that for a model,
  // so when the fresh board shows it, a person is told more simply. Any other refusal is shown whole.
  if (refused && !isStillDue(step)) {
    problem = t(`La comanda #${step.folio} ya no está como se veía. Revísala antes de volver a tocar.`,
      `Ticket #${step.folio} is no longer as it was shown. Check it before you tap again.`);
  }
  if (problem) {
    refusal = { folio: step.folio, text: problem };
    byId("spoken").textContent = problem;
    draw();
  }
  calling = false;
  pauseTaps();
}

/** Whether the board still has all of a step's lines in the state that it starts from. @param {Step} step */
function isStillDue({ folio, lineas, desde }) {
  const lines = board?.comandas.find((ticket) => ticket.folio === folio)?.lineas ?? [];
  return lineas.every((number) => lines.some((line) => line.linea === number && line.estado === desde));
}

function pauseTaps() {
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(() => {
    pauseTimer = 0;
    showLock();
  }, TAP_PAUSE_MS);
  showLock();
}

function showLock() {
  byId("tickets").ariaBusy = String(calling || pauseTimer !== 0);
}

/**
 * The parts of a ticket that a filter shows.
 * @param {Ticket} ticket
 * @param {typeof filter} by
 */
function partsUnder(ticket, { station, table }) {
  if (station) return ticket.partes.filter((part) => part.estacion === station && part.estado !== DELIVERED);
  return !table || ticket.mesa === table ? ticket.partes : [];
}

/** @param {Ticket[]} open */
function filterButtons(open) {
  const stations = new Set(open.flatMap((ticket) => ticket.partes.map((part) => part.estacion)));
  if (filter.station) stations.add(filter.station);
  const choices = [
    { label: t("Todas", "All"), by: {} },
    ...(askedTable ? [{ label: tableName(askedTable), by: { table: askedTable } }] : []),
    ...[...stations].sort().map((station) => ({ label: stationName(station), by: { station } })),
  ];
  return choices.length === 1 ? [] : choices.map(({ label, by }) => {
    const value = JSON.stringify(by);
    const count = open.filter((ticket) => partsUnder(ticket, by).length > 0).length;
    return element("button", { id: `filter-${encodeURIComponent(value)}`, "data-filter": value, "aria-pressed": value === JSON.stringify(filter) },
      `${label} `, element("small", {}, String(count)));
  });
}

function draw() {
  const focused = document.activeElement?.id;
  const open = board?.comandas ?? [];
  const matching = open.filter((ticket) => partsUnder(ticket, filter).length > 0);
  const shown = matching.slice(0, shownLimit);
  const cards = shown.map((ticket) => ticketCard(ticket, partsUnder(ticket, filter), stationName));

  const problems = readProblem ? [element("p", { class: "problem" }, `${readProblem} `, element("button", { id: "retry" }, t("Reintentar", "Retry")))] : [];
  if (refusal) {
    // A refusal goes on its ticket, where the user is looking, unless that has left the board.
    const note = element("p", { class: "problem" }, refusal.text);
    const card = cards[shown.findIndex((ticket) => ticket.folio === refusal?.folio)];
    if (card) card.append(note);
    else problems.push(note);
  }
  if (board && open.length > 0 && matching.length === 0) cards.push(element("p", { class: "others" }, t("Nada pendiente aquí.", "Nothing pending here.")));

  if (board || readProblem) byId("count").textContent = board ? countWords(open.length, board.resumen.retrasadas) : "";
  byId("answer").textContent = toolAnswer;
  byId("answer").hidden = Boolean(board) || !readProblem || !toolAnswer;
  const hidden = matching.length - shown.length;
  byId("more").textContent = t(`Ver más (faltan ${hidden})`, `Show more (${hidden} left)`);
  byId("more").hidden = hidden === 0;
  replaceChanged(byId("filters"), filterButtons(open));
  replaceChanged(byId("problems"), problems);
  replaceChanged(byId("tickets"), cards);
  if (focused && document.hasFocus()) document.getElementById(focused)?.focus({ preventScroll: true });

  const buttons = [...document.querySelectorAll("[data-call]")].map((button) => `${button.getAttribute("data-call")}${button.getBoundingClientRect().y + scrollY}`).join();
  if (buttons !== drawnButtons) pauseTaps();
  drawnButtons = buttons;
  reportHeight();
}

/**
 * @param {number} open
 * @param {number} late
 */
function countWords(open, late) {
  if (open === 0) return t("No hay comandas abiertas.", "There are no open tickets.");
  return `${open} ${open === 1 ? t("abierta", "open") : t("abiertas", "open")}, ${late} ${late === 1 ? t("retrasada", "late") : t("retrasadas", "late")}`;
}

/**
 * Leaves alone each child that is already right, so that a poll does not disturb a tap or a selection.
 * @param {HTMLElement} container
 * @param {HTMLElement[]} children
 */
function replaceChanged(container, children) {
  const old = [...container.children];
  for (const [i, child] of children.entries()) {
    if (!old[i]) container.append(child);
    else if (!old[i].isEqualNode(child)) old[i].replaceWith(child);
  }
  for (const extra of old.slice(children.length)) extra.remove();
}

/**
 * Opens on the station or table that the model asked for. Only the server knows which spellings
 * mean the same, so one that is not exactly the board's leaves every ticket in view.
 * @param {{ estacion?: unknown, mesa?: unknown }} asked
 */
function openOn({ estacion, mesa }) {
  const open = board?.comandas ?? [];
  askedTable = open.find((ticket) => ticket.mesa === String(mesa))?.mesa ?? "";
  const station = open.flatMap((ticket) => ticket.partes).find((part) => part.estacion === estacion)?.estacion;
  filter = askedTable ? { table: askedTable } : { station };
  draw();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button) return;
  if (button.dataset.call) {
    advance(button);
  } else if (button.id === "retry") {
    refresh();
  } else if (button.id === "more") {
    shownLimit += PAGE_SIZE;
    draw();
  } else {
    filter = JSON.parse(button.dataset.filter ?? "{}");
    shownLimit = PAGE_SIZE;
    draw();
  }
}

async function start() {
  document.title = t("Tablero de Tizón", "Tizón's board");
  byId("heading").textContent = t("Comandas", "Tickets");
  byId("count").textContent = t("Leyendo el tablero…", "Reading the board…");
  byId("filters").ariaLabel = t("Mostrar", "Show");
  /** @type {Promise<void> | undefined} */
  let firstRead;
  try {
    await connect({
      "ui/notifications/tool-input": async (input) => {
        await firstRead;
        openOn(input.arguments ?? {});
      },
      "ui/notifications/tool-result": (result) => {
        toolAnswer = textOf(result);
        draw();
      },
      "ui/resource-teardown": () => {
        tornDown = true;
        followVisibility();
      },
    });
    firstRead = refresh();
  } catch (error) {
    const reason = reasonOf(error);
    byId("count").textContent = t(`Esta aplicación no dejó abrir el tablero (${reason}).`, `This application did not let the board open (${reason}).`);
    return;
  }
  addEventListener("click", onClick);
  await firstRead;

  // An App cannot subscribe to a resource, so it polls. A conversation may hold many old boards,
  // and only one that is in view should.
  document.addEventListener("visibilitychange", followVisibility);
  new IntersectionObserver((entries) => {
    const { isIntersecting } = entries[entries.length - 1];
    if (isIntersecting === onScreen) return;
    onScreen = isIntersecting;
    followVisibility();
  }).observe(document.body);
}

start();
