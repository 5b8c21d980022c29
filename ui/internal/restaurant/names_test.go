package restaurant

import "testing"

func TestOnlyDigitsAreATablesNumber(t *testing.T) {
	for label, want := range map[string]string{"7": "Mesa 7", "07": "Mesa 07", "-3": "-3", "1 y 2": "1 y 2", "Terraza 2": "Terraza 2", "": ""} {
		if got := TableName(label); got != want {
			t.Errorf("%q reads %q, want %q", label, got, want)
		}
	}
}
