package chapters

import (
	"math"
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// Bill is what a design costs a month, in whole dollars.
type Bill struct {
	Items         []BillItem // those that cost anything
	Total, Budget float64
}

// BillItem is one line of a Bill.
type BillItem struct {
	ID    string
	Label lang.Text
	Cost  float64
}

// MadeUpPrices goes wherever a Bill is shown.
var MadeUpPrices = lang.Text{EN: "Prices are made up.", ZH: "价格是虚构的。"}

// BudgetLesson is the id of the lesson for a design that costs too much.
const BudgetLesson = "what-to-cache"

func (b Bill) InBudget() bool { return b.Total <= b.Budget }

// Money is an amount as a Bill shows it.
func Money(amount float64) string { return "$" + lang.Number(math.Round(amount)) }

// price is worked out from a design's settings, so that it is the same however they were set.
type price struct {
	Item
	label lang.Text
	costs sum
}

// rule says which designs cannot be built.
type rule struct {
	refuses sum
	why     lang.Text
}

// pricedFigures are those that the common prices need.
var pricedFigures = []string{"rows", "entry_bytes"}

// decodePrices lets a brief's own price take the place of a common one with its id.
func (b *Brief) decodePrices(v, common yamldoc.Value) {
	for _, name := range pricedFigures {
		v.Get("figures").Need(name)
	}
	names := b.names()
	for _, file := range []yamldoc.Value{v.As(common.Node()), v} {
		for id, item := range file.Get("prices").Entries() {
			item.Only("costs", "en", "zh")
			p := price{Item{id, item.Pos()}, bothLanguages(item), decodeSum(item.Need("costs"), names)}
			b.prices = replace(b.prices, []price{p})
		}
		for _, item := range file.Get("rules").Items() {
			item.Only("refuse", "en", "zh")
			why, _ := b.figures.say(item)
			b.rules = append(b.rules, rule{decodeSum(item.Need("refuse"), names), why})
		}
	}
}

func (b *Brief) bill(look lookUp) (Bill, error) {
	bill := Bill{Budget: b.Budget}
	for _, p := range b.prices {
		cost, err := p.costs.value(look)
		if err != nil {
			return Bill{}, err
		}
		if cost = math.Ceil(cost); cost > 0 {
			bill.Items = append(bill.Items, BillItem{p.ID, p.label, cost})
			bill.Total += cost
		}
	}
	return bill, nil
}

// paysMoreThan says that some item costs more here than on another bill.
func (b Bill) paysMoreThan(other Bill) bool {
	return slices.ContainsFunc(b.Items, func(item BillItem) bool {
		return !slices.ContainsFunc(other.Items, func(same BillItem) bool { return same.ID == item.ID && same.Cost >= item.Cost })
	})
}
