package prose

import (
	"cmp"
	"slices"
	"strings"
)

const (
	choicesShown   = 20   // how many valid choices a refusal lists
	choicesSize    = 5000 // and in how many bytes, so that a tool's refusal keeps to its size
	comparedLength = 60   // how many characters of a long input are compared
)

// Closest returns up to 20 choices, those most like wanted first.
func Closest(wanted string, choices []string) []string {
	wanted = Clip(Slug(wanted), comparedLength)
	pairs := letterPairs(wanted)
	type scored struct {
		choice string
		score  float64
	}
	ranked := make([]scored, len(choices))
	for i, choice := range choices {
		ranked[i] = scored{choice, likeness(wanted, pairs, Slug(choice))}
	}
	slices.SortStableFunc(ranked, func(a, b scored) int { return cmp.Compare(b.score, a.score) })

	best, size := []string{}, 0
	for _, r := range ranked[:min(len(ranked), choicesShown)] {
		size += len(r.choice)
		if size > choicesSize && len(best) > 0 {
			break
		}
		best = append(best, r.choice)
	}
	return best
}

// likeness is the share of letter pairs that two slugs have in common, which
// forgives typos and words in another order. A choice that contains all of
// wanted ranks above any that does not.
func likeness(wanted string, pairs map[string]bool, choice string) float64 {
	padded := "-" + choice + "-"
	shared := 0
	for i := range len(padded) - 1 {
		if pairs[padded[i:i+2]] {
			shared++
		}
	}
	score := 2 * float64(min(shared, len(wanted)+1)) / float64(len(wanted)+len(padded))
	if strings.Contains(choice, wanted) {
		score++
	}
	return score
}

func letterPairs(slug string) map[string]bool {
	padded := "-" + slug + "-"
	pairs := make(map[string]bool, len(padded))
	for i := range len(padded) - 1 {
		pairs[padded[i:i+2]] = true
	}
	return pairs
}
