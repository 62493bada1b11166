package sale

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// Checks are what the database itself refuses, whatever Redis has said.
type Checks struct {
	InStock bool // UPDATE … WHERE stock > 0
	Unique  bool // a unique index on the order's key, which is its buyer
}

// Order is one that was made. The shop cannot tell a bad one from a good one, but a run can.
type Order struct {
	Oversold bool // there was no item for it
	Double   bool // its buyer had one already
}

// Orders is the database's side: the item's row, and the table of orders.
type Orders struct {
	db      *backend.DB
	observe func(context.Context, cache.Event)
	stock   int
	ordered map[int64]bool // by buyer
}

func NewOrders(db *backend.DB, stock int, observe func(context.Context, cache.Event)) *Orders {
	return &Orders{db: db, observe: observe, stock: stock, ordered: map[int64]bool{}}
}

// Buyers is how many have an order. A nil table has none.
func (o *Orders) Buyers() (n int) {
	if o != nil {
		o.db.Locked(func() { n = len(o.ordered) })
	}
	return n
}

// rowName is the item's row in events.
const rowName = "stock"

// SelectStock reads the primary.
func (o *Orders) SelectStock(ctx context.Context) (left int, err error) {
	_, err = o.db.Query(ctx, rowName, func() (string, bool) {
		left = o.stock
		return strconv.Itoa(left), true
	})
	return left, err
}

// Place makes an order in one transaction.
func (o *Orders) Place(ctx context.Context, buyer int64, checks Checks) (Order, error) {
	var order Order
	var left int
	var refusal error
	err := o.db.Transact(ctx, rowName, func() {
		order, refusal = o.insert(buyer, checks)
		left = o.stock
	})
	if err != nil {
		return Order{}, err
	}
	o.report(ctx, order, left, refusal)
	return order, refusal
}

// insert has the row's lock, so nothing can come between a check and its write.
func (o *Orders) insert(buyer int64, check Checks) (Order, error) {
	// INSERT INTO orders (buyer) …
	double := o.ordered[buyer]
	if check.Unique && double {
		return Order{}, ErrRepeat
	}
	// UPDATE item SET stock=stock-1
	// WHERE id=1 AND stock>0
	if check.InStock && o.stock <= 0 {
		return Order{}, ErrSoldOut
	}
	o.stock--
	o.ordered[buyer] = true
	return Order{Oversold: o.stock < 0, Double: double}, nil
}

func (o *Orders) report(ctx context.Context, order Order, left int, refusal error) {
	steps := []cache.Step{trace.OrderMade}
	switch refusal {
	case ErrRepeat:
		steps[0] = trace.OrderRepeat
	case ErrSoldOut:
		steps[0] = trace.OrderNoStock
	}
	if order.Oversold {
		steps = append(steps, trace.OrderOversold)
	}
	if order.Double {
		steps = append(steps, trace.OrderDouble)
	}
	for _, step := range steps {
		o.observe(ctx, cache.Event{Step: step, Key: rowName, Value: strconv.Itoa(left)})
	}
}

func (o *Orders) WriteState(w io.Writer) {
	o.db.Locked(func() { fmt.Fprintln(w, o.stock, o.ordered) })
}
