// @ts-check
// Draws one ticket. The types are the fields of internal/wire that it shows.
import { t } from "./words.js";

/**
 * @typedef {{ linea: number, nombre: string, cantidad: number, estacion: string, estado: string, nota: string, alergia: string, rehecha?: string }} Line
 * @typedef {{ estacion: string, estado: string, retrasada: boolean }} Part
 * @typedef {{ folio: number, mesa: string, minutos: number, retrasada: boolean, en_espera?: boolean, hora_adelantada?: boolean,
 *   alergias: string[], partes: Part[], lineas: Line[], anuladas: (Line & { motivo: string })[] }} Ticket
 * @typedef {Node | string | false | undefined} Child
 */

const HELD = "en_espera";
export const DELIVERED = "entregada";

/**
 * The word on the button that advances from each state, in the order in which they are shown.
 * @type {Record<string, string>}
 */
const VERBS = { lista: t("Entregar", "Deliver"), preparando: t("Terminar", "Finish"), recibida: t("Empezar", "Start"), en_espera: t("Disparar", "Fire") };

/**
 * Each state as a person reads it.
 * @type {Record<string, string>}
 */
const STATES = {
  en_espera: t("en espera", "held"),
  recibida: t("recibida", "received"),
  preparando: t("preparando", "cooking"),
  lista: t("lista", "ready"),
  entregada: t("entregada", "delivered"),
};
const LATE = t("retrasada", "late");

/**
 * Makes an element. A string becomes a text node, so what people typed is never read as markup.
 * @param {string} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/**
 * @param {Ticket} ticket
 * @param {Part[]} parts those to show
 * @param {(station: string) => string} nameOf
 */
export function ticketCard(ticket, parts, nameOf) {
  const others = ticket.partes.filter((part) => !parts.includes(part));
  return element("article", { "data-folio": ticket.folio, "data-late": ticket.retrasada },
    element("header", {},
      element("h2", {}, `${tableName(ticket.mesa)} `, element("small", {}, `#${ticket.folio}`)),
      element("span", { class: "wait" }, waitWords(ticket))),
    ticket.alergias.length > 0 && element("p", { class: "allergy" }, allergyWords(ticket.alergias.join(" · "))),
    ...parts.map((part) => partSection(ticket, part, nameOf(part.estacion))),
    others.length > 0 && element("p", { class: "others" }, others.map((part) => `${nameOf(part.estacion)}: ${stateWord(part.estado)}`).join(" · ")));
}

/**
 * @param {Ticket} ticket
 * @param {Part} part
 * @param {string} name
 */
function partSection(ticket, part, name) {
  const lines = ticket.lineas.filter((line) => line.estacion === part.estacion);
  const voided = ticket.anuladas.filter((line) => line.estacion === part.estacion);
  // A button names the lines that it stands for, so one that arrives after it was drawn does not move.
  const buttons = Object.entries(VERBS).map(([from, verb]) => {
    const moving = lines.filter((line) => line.estado === from);
    const dishes = moving.map((line) => line.nombre).join(", ");
    return moving.length > 0 && element("button", {
      id: `${from === HELD ? "fire" : "advance"}-${ticket.folio}-${encodeURIComponent(part.estacion)}${from === HELD || from === part.estado ? "" : `-${from}`}`,
      "data-call": JSON.stringify({ folio: ticket.folio, estacion: part.estacion, lineas: moving.map((line) => line.linea), desde: from }),
      "data-state": from,
      "aria-label": `${verb}: ${dishes}; ${name}, ${t("comanda", "ticket")} ${ticket.folio}`,
    }, verb);
  });

  return element("section", { "data-station": part.estacion, "data-state": part.estado },
    element("div", {},
      element("h3", {}, `${name} `, element("span", { class: "state" }, stateWord(part.estado)), part.retrasada && element("span", { class: "late" }, ` ${LATE}`)),
      element("ul", {},
        ...lines.map((line) => lineItem(line, part)),
        ...voided.map((line) => element("li", { class: "voided" }, element("s", {}, `${line.cantidad} ${line.nombre}`), element("small", {}, `${t("Anulada", "Voided")}: ${line.motivo}`))))),
    element("div", { class: "buttons" }, ...buttons));
}

/**
 * @param {Line} line
 * @param {Part} part
 */
function lineItem(line, part) {
  return element("li", { "data-state": line.estado },
    element("b", {}, String(line.cantidad)), ` ${line.nombre} `,
    line.estado !== part.estado && element("span", { class: "state" }, stateWord(line.estado)),
    line.nota !== "" && element("small", {}, line.nota),
    line.alergia !== "" && element("small", { class: "late" }, allergyWords(line.alergia)),
    Boolean(line.rehecha) && element("small", { class: "late" }, `${t("Rehacer", "Remake")}: ${line.rehecha}`));
}

/** @param {Ticket} ticket */
function waitWords(ticket) {
  if (ticket.hora_adelantada) return t("hora equivocada", "wrong time");
  return ticket.en_espera ? STATES[HELD] : `${ticket.minutos} min${ticket.retrasada ? ` · ${LATE}` : ""}`;
}

/** A number reads "Table 7", and any other name stays as it is. @param {string} table */
export function tableName(table) {
  return /^\d+$/.test(table) ? `${t("Mesa", "Table")} ${table}` : table;
}

/** Labels an allergy, unless it already starts with that word. @param {string} text */
function allergyWords(text) {
  const label = t("Alergia", "Allergy");
  return text.toLowerCase().startsWith(label.toLowerCase()) ? text : `${label}: ${text}`;
}

/** @param {string} state */
function stateWord(state) {
  return STATES[state] ?? state;
}
