// @ts-check
// Draws one ticket. The types are the fields of internal/wire that it shows.

/**
 * @typedef {{ nombre: string, cantidad: number, estacion: string, estado: string, nota: string, alergia: string, rehecha?: string }} Line
 * @typedef {{ estacion: string, estado: string, retrasada: boolean }} Part
 * @typedef {{ folio: number, mesa: string, minutos: number, retrasada: boolean, en_espera?: boolean,
 *   alergias: string[], partes: Part[], lineas: Line[], anuladas: (Line & { motivo: string })[] }} Ticket
 * @typedef {Node | string | false | undefined} Child
 */

const HELD = "en_espera";
export const DELIVERED = "entregada";

/**
 * The word on the button that advances from each state.
 * @type {Record<string, string>}
 */
const VERBS = { en_espera: "Disparar", recibida: "Empezar", preparando: "Terminar", lista: "Entregar" };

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
  const wait = ticket.en_espera ? "en espera" : `${ticket.minutos} min${ticket.retrasada ? " · retrasada" : ""}`;
  const others = ticket.partes.filter((part) => !parts.includes(part));
  return element("article", { "data-folio": ticket.folio, "data-late": ticket.retrasada },
    element("header", {},
      element("h2", {}, `${tableName(ticket.mesa)} `, element("small", {}, `#${ticket.folio}`)),
      element("span", { class: "wait" }, wait)),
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
  /** @param {string} from */
  const button = (from) => element("button", {
    id: `${from === HELD ? "fire" : "advance"}-${ticket.folio}-${encodeURIComponent(part.estacion)}`,
    "data-call": JSON.stringify({ folio: ticket.folio, estacion: part.estacion, desde: from }),
    "data-state": from,
    "aria-label": `${VERBS[from]}: ${name}, comanda ${ticket.folio}`,
  }, VERBS[from]);

  return element("section", { "data-station": part.estacion, "data-state": part.estado },
    element("div", {},
      element("h3", {}, `${name} `, element("span", { class: "state" }, stateWord(part.estado)), part.retrasada && element("span", { class: "late" }, " retrasada")),
      element("ul", {},
        ...lines.map((line) => lineItem(line, part)),
        ...voided.map((line) => element("li", { class: "voided" }, element("s", {}, `${line.cantidad} ${line.nombre}`), element("small", {}, `Anulada: ${line.motivo}`))))),
    element("div", { class: "buttons" },
      part.estado !== HELD && part.estado in VERBS && button(part.estado),
      lines.some((line) => line.estado === HELD) && button(HELD)));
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
    Boolean(line.rehecha) && element("small", { class: "late" }, `Rehacer: ${line.rehecha}`));
}

/** "7" reads "Mesa 7", and "Para llevar" as it is. @param {string} table */
export function tableName(table) {
  return /^\d+$/.test(table) ? `Mesa ${table}` : table;
}

/** Labels an allergy, unless it already starts with that word. @param {string} text */
function allergyWords(text) {
  return /^alergia/i.test(text) ? text : `Alergia: ${text}`;
}

/** @param {string} state */
function stateWord(state) {
  return state.replace("_", " ");
}
