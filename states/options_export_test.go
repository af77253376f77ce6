package states

// OptionRows returns the ID of each row that the Options screen would have, or for a heading its text.
func OptionRows(f *Frame) (rows []string) {
	var s optionsScreen
	s.build(f)
	for _, row := range s.menu.Rows {
		if row.ID == "" {
			row.ID = row.Label
		}
		rows = append(rows, row.ID)
	}
	return rows
}

// StockRows is what [Menus.Hide] may list.
func StockRows() []string { return stockRows() }
