package states

import (
	"github.com/escapement/escapement/store"
)

// showNotices shows the store's notices and the loader's problems as toasts. Both have been logged already.
func (m *machine) showNotices() {
	f := m.top()
	for notice, ok := m.host.Store.Poll(); ok; notice, ok = m.host.Store.Poll() {
		name := notice.Name
		if notice.Subject == store.OfSlot {
			name = f.slotName(name)
		} else if name == "" {
			name = "settings.toml"
		}
		switch notice.Kind {
		case store.Saved, store.Deleted:
			m.writes++
			m.ui.Redraw()
			if notice.Kind == store.Saved && !m.isAutoSlot(notice.Name) {
				m.toasts.Show(f.phrase("notice.saved", name))
			}
		default:
			m.toasts.Warn(f.phrase(problemKey(notice.Kind), name))
		}
	}
	for _, problem := range m.host.Loader.Problems() {
		m.toasts.Warn(problem.Error())
	}
}

func problemKey(kind store.Kind) string {
	switch kind {
	case store.WriteFailed:
		return "notice.write_failed"
	case store.Recovered:
		return "notice.recovered"
	case store.TooNew:
		return "notice.too_new"
	case store.InvalidSetting:
		return "notice.invalid_setting"
	case store.SettingsReset:
		return "notice.settings_reset"
	default:
		return "notice.unreadable"
	}
}
