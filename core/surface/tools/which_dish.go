package tools

// When a name fits a few dishes, a form asks the person which one they mean. The server
// keeps nothing between the two calls. The second repeats the arguments of the first,
// so the server can work out the choices again and check the person's against them.

import (
	"context"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/tool"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	// dishField names the argument, the form, and the form's only field.
	dishField = "platillo"

	// maxChoices is as many dishes as a cook can pick from at a glance.
	maxChoices = 8
)

// markOrAsk is marcar_disponibilidad for a client that shows forms.
func (s Set) markOrAsk(ctx context.Context, call *tool.Call) (string, error) {
	name := call.Text(dishField)
	if response := server.ElicitationResponse(call.Request.Params.InputResponses, dishField); response != nil {
		content, _ := response.Content.(map[string]any)
		chosen, _ := content[dishField].(string)
		switch {
		case response.Action == mcp.ElicitationResponseActionDecline, response.Action == mcp.ElicitationResponseActionCancel:
			call.Meta = map[string]any{wire.EffectKey: wire.Effect{}}
			return s.Language.F("No se eligió ningún platillo para %s. Nada cambió. No elijas uno por tu cuenta.",
				"No dish was chosen for %s. Nothing changed. Do not choose one yourself.", prose.Echo(name)), nil
		case response.Action == mcp.ElicitationResponseActionAccept && chosen != "":
			return s.markChosen(ctx, call, chosen)
		}
		// The response neither chooses nor declines, so the form is sent again.
	}

	text, refusal := s.mark(ctx, call, name)
	if teach.CodeOf(refusal) != kitchen.CodeUnknownDish {
		return text, refusal
	}
	v, err := s.Kitchen(ctx).View(ctx)
	if err != nil {
		return "", err
	}
	dishes := dishesFitting(v, name)
	if len(dishes) < 2 || len(dishes) > maxChoices {
		return "", refusal
	}
	call.Ask(dishField, dishForm(s.Language, call, dishes))
	return "", nil
}

func (s Set) markChosen(ctx context.Context, call *tool.Call, chosen string) (string, error) {
	v, err := s.Kitchen(ctx).View(ctx)
	if err != nil {
		return "", err
	}
	dishes := dishesFitting(v, call.Text(dishField))
	if !slices.ContainsFunc(dishes, func(d *kitchen.Dish) bool { return d.ID == chosen }) {
		return "", teach.Refuse(teach.CodeInvalid,
			"%s no está entre los platillos que coinciden con %s (%s). Repite la llamada con el id del que sea.",
			"%s is not among the dishes that match %s (%s). Call again with the id of the right one.",
			prose.Echo(chosen), prose.Echo(call.Text(dishField)), within(s.Language, 1000, len(dishes), func(i int) string { return dishes[i].ID }))
	}
	return s.mark(ctx, call, chosen)
}

// dishesFitting returns the dishes that consultar_carta finds by a name. If
// they are too many for a form, it keeps those that have exactly that name.
func dishesFitting(v *kitchen.View, name string) []*kitchen.Dish {
	dishes := dishFilter{name: name}.apply(v.Dishes)
	if len(dishes) <= maxChoices {
		return dishes
	}
	search := searchFor(name)
	return slices.DeleteFunc(dishes, func(d *kitchen.Dish) bool { return search.Match(d.ID, d.Name, d.Category) != wire.ExactMatch })
}

// dishForm says what choosing will do, since the person may not have seen the call.
func dishForm(l lang.Language, call *tool.Call, dishes []*kitchen.Dish) mcp.ElicitationParams {
	question := l.T("¿Cuál se agotó?", "Which one sold out?")
	switch {
	case call.Has("quedan"):
		question = l.F("¿De cuál quedan %d?", "Which one has %d left?", call.Int("quedan"))
	case call.Bool("disponible"):
		question = l.T("¿Cuál vuelve a estar disponible?", "Which one is available again?")
	}
	var choices []map[string]string
	for _, d := range dishes {
		choices = append(choices, map[string]string{"const": d.ID, "title": d.Name + " (" + d.ID + "), " + stockOf(l, *d)})
	}
	return mcp.ElicitationParams{
		Mode:    mcp.ElicitationModeForm,
		Message: l.F("%s coincide con %d platillos. %s", "%s matches %d dishes. %s", prose.Echo(call.Text(dishField)), len(dishes), question),
		RequestedSchema: map[string]any{
			"type":       "object",
			"properties": map[string]any{dishField: map[string]any{"type": "string", "title": l.T("Platillo", "Dish"), "oneOf": choices}},
			"required":   []string{dishField},
		},
	}
}
