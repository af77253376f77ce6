package ecs

// owners maps a column's rows to entities and back.
type owners struct {
	entities []Entity // by row
	rows     []uint32 // by slot: the row plus one, or 0
	// order is a hash of which entity is in which row. Columns with the same hash are joined with no look-ups.
	order uint64
	// edits changes with the rows, which tells a join that its slices are stale.
	edits uint32 `sim:"-"`
}

// row returns e's row, or -1 if it has none.
func (o *owners) row(e Entity) int {
	if uint(e.index) < uint(len(o.rows)) {
		if row := int(o.rows[e.index]) - 1; row >= 0 && o.entities[row] == e {
			return row
		}
	}
	return -1
}

// matchingRows finds the entity of lead's row lo in o. It returns its row in o, and the number of rows from there, up to lead's
// row hi, in which both have the same entities. That is 0 if o lacks the entity.
func (o *owners) matchingRows(lead *owners, lo, hi int) (row, length int) {
	wanted := lead.entities[lo:min(hi, len(lead.entities))]
	if len(wanted) == 0 {
		return 0, 0
	}
	if o.order == lead.order {
		return lo, len(wanted)
	}
	if row = o.row(wanted[0]); row < 0 {
		return 0, 0
	}
	found := o.entities[row:]
	for limit := min(len(wanted), len(found), longestScan); length < limit && wanted[length] == found[length]; {
		length++
	}
	return row, length
}

// longestScan bounds the work that is wasted when a join cuts a run short.
const longestScan = 32

// entityInSlot returns the entity with the given index that has a row, or the zero Entity.
func (o *owners) entityInSlot(index uint32) Entity {
	if uint(index) < uint(len(o.rows)) && o.rows[index] != 0 {
		return o.entities[o.rows[index]-1]
	}
	return Entity{}
}

func (o *owners) add(e Entity) {
	for len(o.rows) <= e.Index() {
		o.rows = append(o.rows, 0)
	}
	o.entities = append(o.entities, e)
	o.assignRow(len(o.entities)-1, e)
}

// remove moves the last row's entity into row.
func (o *owners) remove(row int) {
	last := len(o.entities) - 1
	o.clearRow(row)
	if row != last {
		o.clearRow(last)
		o.assignRow(row, o.entities[last])
	}
	o.entities = o.entities[:last]
}

func (o *owners) assignRow(row int, e Entity) {
	o.entities[row], o.rows[e.index] = e, uint32(row)+1
	o.order += rowHash(row, e)
	o.edits++
}

func (o *owners) clearRow(row int) {
	e := o.entities[row]
	o.rows[e.index] = 0
	o.order -= rowHash(row, e)
	o.edits++
}

// rowHash is stored in saves as part of order, so it can never change.
func rowHash(row int, e Entity) uint64 {
	return mix64(mix64(uint64(e.generation)<<32|uint64(e.index)) + uint64(row))
}

// mix64 is the finishing step of the SplitMix64 generator.
func mix64(n uint64) uint64 {
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}
