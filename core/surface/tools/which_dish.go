package tools

// When a name fits a few dishes, a form asks the person which. The server keeps
// nothing between the two calls: the second repeats the arguments, and its
// answer is checked against them.

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	// dishField names the argument, the form, and the form's only field.
	dishField = "platillo"

	// maxChoices is as many dishes as a cook can pick from at a glance.
	maxChoices = 8
)

// answerAvailabilityWithForm is answerAvailability for a client that shows forms.
func answerAvailabilityWithForm(ctx context.Context, k *kitchen.Kitchen, args arguments, responses mcp.InputResponses) (*answer, error) {
	if response := server.ElicitationResponse(responses, dishField); response != nil {
		content, _ := response.Content.(map[string]any)
		chosen, _ := content[dishField].(string)
		switch {
		case response.Action == mcp.ElicitationResponseActionDecline, response.Action == mcp.ElicitationResponseActionCancel:
			return newAnswer().line("No se eligió ningún platillo para ", prose.Echo(args.text(dishField)), ". Nada cambió. No elijas uno por tu cuenta."), nil
		case response.Action == mcp.ElicitationResponseActionAccept && chosen != "":
			return answerForChosen(ctx, k, args, chosen)
		}
		// A response that says neither is no answer, so the form is sent again.
	}

	a, err := answerAvailability(ctx, k, args)
	refusal, refused := errors.AsType[*teach.Refusal](err)
	if !refused || refusal.Code != kitchen.CodeUnknownDish {
		return a, err
	}
	v, err := k.View(ctx)
	if err != nil {
		return nil, err
	}
	dishes := dishesFitting(v, args.text(dishField))
	if len(dishes) < 2 || len(dishes) > maxChoices {
		return nil, refusal
	}
	return &answer{form: dishForm(args, dishes)}, nil
}

func answerForChosen(ctx context.Context, k *kitchen.Kitchen, args arguments, chosen string) (*answer, error) {
	v, err := k.View(ctx)
	if err != nil {
		return nil, err
	}
	dishes := dishesFitting(v, args.text(dishField))
	if !slices.ContainsFunc(dishes, func(d *kitchen.Dish) bool { return d.ID == chosen }) {
		return nil, invalid("%s no está entre los platillos que coinciden con %s (%s). Nada cambió. Repite la llamada con el id del que sea.",
			prose.Echo(chosen), prose.Echo(args.text(dishField)), within(1000, len(dishes), func(i int) string { return dishes[i].ID }))
	}
	args = maps.Clone(args)
	args[dishField] = chosen
	return answerAvailability(ctx, k, args)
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
func dishForm(args arguments, dishes []*kitchen.Dish) *mcp.ElicitationParams {
	question := "¿Cuál se agotó?"
	switch {
	case args.has("quedan"):
		question = fmt.Sprintf("¿De cuál quedan %d?", args.integer("quedan"))
	case args.boolean("disponible"):
		question = "¿Cuál vuelve a estar disponible?"
	}
	var choices []map[string]string
	for _, d := range dishes {
		choices = append(choices, map[string]string{"const": d.ID, "title": d.Name + " (" + d.ID + "), " + stockOf(*d)})
	}
	return &mcp.ElicitationParams{
		Mode:    mcp.ElicitationModeForm,
		Message: fmt.Sprintf("%s coincide con %d platillos. %s", prose.Echo(args.text(dishField)), len(dishes), question),
		RequestedSchema: map[string]any{
			"type":       "object",
			"properties": map[string]any{dishField: map[string]any{"type": "string", "title": "Platillo", "oneOf": choices}},
			"required":   []string{dishField},
		},
	}
}
