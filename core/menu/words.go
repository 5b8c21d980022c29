package menu

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tizon-mcp/tizon/internal/prose"
)

// words is a list of keys, written "|first|second|". Being a constant, it
// costs nothing at start-up.
type words string

// rank orders a key by its place in the list. It is -1 for a key not listed.
func (w words) rank(key string) int {
	if key == "" || len(key) > len(w) || strings.Contains(key, "|") {
		return -1
	}
	return strings.Index(string(w), "|"+key+"|")
}

func (w words) has(key string) bool { return w.rank(key) >= 0 }

// hasPartOf reports whether any single word of the key is listed.
func (w words) hasPartOf(key string) bool { return slices.ContainsFunc(strings.Fields(key), w.has) }

const (
	maxKeyBytes       = 160
	fillerWords words = "|de|del|el|la|en|para|por|of|the|for|in|do|da|di|du|"
)

// keyOf reduces a label to its words, without case, accents, punctuation or
// filler: "Precio_de_Venta:" gives "precio venta". A long text has no key.
func keyOf(label string) string {
	label = strings.TrimSpace(label)
	if len(label) > maxKeyBytes {
		return ""
	}
	return strings.Join(slices.DeleteFunc(strings.FieldsFunc(prose.Fold(clean(label)), isPunctuation), fillerWords.has), " ")
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// role is what a column holds.
type role int

const (
	roleName role = iota
	rolePrice
	roleCategory
	roleStation
	roleMinutes
	roleAllergens
	roleHandle // Loyverse's and Shopify's link between the variants of one item
	roleVariant
	roleOption1
	roleOption2
	roleOption3
	roleAvailable
	roleSoldOut
	roleForSale
	roleActive
	roleArchived
	roleModifier
	roleSoldAlone
	roleEntity // Toast's kind of row: an item, a modifier or a group
	roleID

	// These have no titles of their own; see addSystemRoles.
	roleNoPrice
	roleHidden
	rolePriceType
	roleCategoryList
	roleSales
	roleStatus

	roleCount // also the role of a column that is not recognised
)

// titles lists the keys that head a column with this role, the preferred first.
func (r role) titles() words {
	return [roleCount]words{
		roleName: "|nombre platillo|nombre plato|nombre producto|nombre articulo|item name|dish name|product name|menu item name" +
			"|nombre|platillo|platillos|plato|platos|name|dish|dishes|menu item|menu items|producto|productos|product|products" +
			"|articulo|articulos|item|items|display name|nombre mostrado|title|titulo|concepto|alimento|alimentos|comida|comidas" +
			"|food|meal|bebida|bebidas|drink|drinks|nome prato|nome produto|nome piatto|nome prodotto|nom plat|nom produit|nome|nom" +
			"|prato|pratos|produto|produtos|piatto|piatti|pietanza|prodotto|prodotti|articolo|plat|plats|produit|produits|article" +
			"|gericht|gerichte|speise|speisen|getrank|produkt|artikel|artikelname|bezeichnung|designation|libelle" +
			"|descripcion|description|descricao|descrizione|beschreibung|",
		rolePrice: "|precio centavos|precio|price|precios|prices|precio venta|sales price|sale price|selling price|base price" +
			"|precio base|pvp|p v p|precio publico|precio al publico|public price|list price|precio lista|menu price|precio carta" +
			"|precio unitario|unit price|default price|precio defecto|importe|valor|monto|tarifa|amount" +
			"|preco|precos|preco venda|prezzo|prezzi|prezzo vendita|prix|prix ttc|prix vente|tarif|preis|preise|verkaufspreis|",
		roleCategory: "|point sale category|pos category|pos categories|categoria punto venta|categoria pdv|categoria tpv" +
			"|categoria|category|categorias|categories|category name|nombre categoria|product category|categoria producto" +
			"|reporting category|seccion|section|menu section|menu group|grupo|group|familia|family|rubro|apartado|clasificacion" +
			"|categorie|kategorie|secao|seccao|sezione|portata|gruppo|groupe|famille|rubrique|gruppe|warengruppe|course|tipo platillo|tipo plato|tipo|type|",
		roleStation: "|estacion|station|estaciones|stations|estacion cocina|estacion preparacion|estacion trabajo|kitchen station" +
			"|prep station|prep stations|partida|puesto|area preparacion|area cocina|area|zona preparacion|zona|estacao|praca|postazione|stazione|poste|posten|",
		roleMinutes: "|minutos|minutes|minutos preparacion|prep minutes|preparation minutes|tiempo preparacion|preparation time" +
			"|prep time|tiempo prep|tiempo elaboracion|tiempo coccion|cook time|cooking time|tiempo estimado|tiempo|time|duracion" +
			"|duration|min|mins|prep|minuti|minuten|tempo preparo|tempo preparacao|tempo preparazione|tempo|temps preparation|temps" +
			"|zubereitungszeit|",
		roleAllergens: "|alergenos|alergeno|allergens|allergen|alergias|allergies|alergenicos|alergenios|allergeni|allergenes|allergene|",
		roleHandle:    "|handle|url handle|",
		roleVariant:   "|variation name|nombre variante|nombre variacion|variante|variant|variacion|variation|tamano|size|presentacion|tamanho|formato|taille|große|grosse|",
		roleOption1:   "|option 1 value|opcion 1 valor|option value 1|option1 value|",
		roleOption2:   "|option 2 value|opcion 2 valor|option value 2|option2 value|",
		roleOption3:   "|option 3 value|opcion 3 valor|option value 3|option3 value|",
		roleAvailable: "|disponible|available|disponibles|is available|disponibilidad|availability|disponivel|disponibile|verfugbar|",
		roleSoldOut:   "|agotado|agotada|agotados|sold out|esgotado|esaurito|epuise|ausverkauft|",
		roleForSale:   "|available sale|disponibles venta|disponible venta|can be sold|puede ser vendido|se puede vender|puede venderse|sale ok|sellable|",
		roleActive:    "|activo|activa|active|ativo|attivo|actif|aktiv|",
		roleArchived:  "|archived|archivado|archivada|",
		roleModifier:  "|modifier|",
		roleSoldAlone: "|permitir vender solo|vender solo|se vende solo|sold alone|sold separately|",
		roleEntity:    "|entity type|",
		roleID:        "|id|",
	}[r]
}

const (
	// A cost stands in for the price only in a typed file that has no price.
	costTitles words = "|costo|costos|coste|cost|"
	// Columns of prose and of codes are expected, and are left out without a warning.
	proseTitles words = "|descripcion|description|notas|nota|notes|note|ingredientes|ingredients|comentarios|comments|observaciones|remarks" +
		"|descricao|descrizione|beschreibung|"
	codeTitles words = "|id|sku|ref|plu|codigo|code|clave|no|n|num|numero|number|"

	// These words, in a longer title, say what the column holds or in which unit.
	priceWords        words = "|precio|precios|price|prices|pvp|preco|prezzo|prix|preis|"
	notSalePriceWords words = "|costo|coste|cost|compra|purchase|proveedor|supplier|vendor|anterior|old|online|miles|thousands|tipo|type" +
		"|custo|acquisto|achat|cout|revient|einkauf|ek|"
	centsWords     words = "|centavos|centimos|cents|"
	minutesWords   words = "|minutos|minutes|min|mins|"
	otherTimeWords words = "|s|seg|segundos|sec|secs|seconds|h|hr|hrs|horas|hours|"
	spanishWords   words = "|es|esp|espanol|spanish|"
	languageWords  words = "|en|eng|ingles|english|pt|portugues|it|italiano|fr|frances|de|aleman|ca|"

	// A column with one of these titles holds the price of a size. A unit needs a number, as in "12 oz".
	sizeWords words = "|chica|chico|pequena|pequeno|mediana|mediano|grande|familiar|individual|personal|jumbo|extra|media|medio|orden|entera|entero" +
		"|sencillo|sencilla|doble|copa|vaso|jarra|botella|litro|kilo|tapa|racion|ch|med|gde|s|m|l|xl|small|regular|medium|large|half|full|glass|bottle" +
		"|piccola|piccolo|petit|petite|moyen|moyenne|grand|klein|mittel|groß|gross|"
	unitWords words = "|oz|ml|cl|lt|litros|cm|g|gr|kg|pz|pzas|piezas|pcs|"

	defaultSheetNames words = "|hoja|sheet|planilha|folha|foglio|feuil|feuille|tabelle|"
)
