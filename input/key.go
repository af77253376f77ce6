package input

// The keys, by where they sit on a US keyboard: W is the same key on every
// layout. The values are USB usage codes, which SDL calls scancodes.
const (
	A              Control = 4
	B              Control = 5
	C              Control = 6
	D              Control = 7
	E              Control = 8
	F              Control = 9
	G              Control = 10
	H              Control = 11
	I              Control = 12
	J              Control = 13
	K              Control = 14
	L              Control = 15
	M              Control = 16
	N              Control = 17
	O              Control = 18
	P              Control = 19
	Q              Control = 20
	R              Control = 21
	S              Control = 22
	T              Control = 23
	U              Control = 24
	V              Control = 25
	W              Control = 26
	X              Control = 27
	Y              Control = 28
	Z              Control = 29
	Digit1         Control = 30
	Digit2         Control = 31
	Digit3         Control = 32
	Digit4         Control = 33
	Digit5         Control = 34
	Digit6         Control = 35
	Digit7         Control = 36
	Digit8         Control = 37
	Digit9         Control = 38
	Digit0         Control = 39
	Return         Control = 40
	Escape         Control = 41
	Backspace      Control = 42
	Tab            Control = 43
	Space          Control = 44
	Minus          Control = 45
	Equals         Control = 46
	LeftBracket    Control = 47
	RightBracket   Control = 48
	Backslash      Control = 49
	Hash           Control = 50
	Semicolon      Control = 51
	Apostrophe     Control = 52
	Grave          Control = 53
	Comma          Control = 54
	Period         Control = 55
	Slash          Control = 56
	CapsLock       Control = 57
	F1             Control = 58
	F2             Control = 59
	F3             Control = 60
	F4             Control = 61
	F5             Control = 62
	F6             Control = 63
	F7             Control = 64
	F8             Control = 65
	F9             Control = 66
	F10            Control = 67
	F11            Control = 68
	F12            Control = 69
	PrintScreen    Control = 70
	ScrollLock     Control = 71
	PauseBreak     Control = 72
	Insert         Control = 73
	Home           Control = 74
	PageUp         Control = 75
	Delete         Control = 76
	End            Control = 77
	PageDown       Control = 78
	Right          Control = 79
	Left           Control = 80
	Down           Control = 81
	Up             Control = 82
	NumLock        Control = 83
	KeypadDivide   Control = 84
	KeypadMultiply Control = 85
	KeypadMinus    Control = 86
	KeypadPlus     Control = 87
	KeypadEnter    Control = 88
	Keypad1        Control = 89
	Keypad2        Control = 90
	Keypad3        Control = 91
	Keypad4        Control = 92
	Keypad5        Control = 93
	Keypad6        Control = 94
	Keypad7        Control = 95
	Keypad8        Control = 96
	Keypad9        Control = 97
	Keypad0        Control = 98
	KeypadPeriod   Control = 99
	LeftCtrl       Control = 224
	LeftShift      Control = 225
	LeftAlt        Control = 226
	LeftGUI        Control = 227
	RightCtrl      Control = 228
	RightShift     Control = 229
	RightAlt       Control = 230
	RightGUI       Control = 231
)

// keyNames are SDL's names for the keys.
var keyNames = [...]string{
	A: "A", B: "B", C: "C", D: "D", E: "E", F: "F", G: "G", H: "H", I: "I", J: "J", K: "K", L: "L",
	M: "M", N: "N", O: "O", P: "P", Q: "Q", R: "R", S: "S", T: "T", U: "U", V: "V", W: "W", X: "X",
	Y: "Y", Z: "Z", Digit1: "1", Digit2: "2", Digit3: "3", Digit4: "4", Digit5: "5", Digit6: "6",
	Digit7: "7", Digit8: "8", Digit9: "9", Digit0: "0", Return: "Return", Escape: "Escape",
	Backspace: "Backspace", Tab: "Tab", Space: "Space", Minus: "-", Equals: "=", LeftBracket: "[",
	RightBracket: "]", Backslash: "\\", Hash: "#", Semicolon: ";", Apostrophe: "'", Grave: "`",
	Comma: ",", Period: ".", Slash: "/", CapsLock: "CapsLock", F1: "F1", F2: "F2", F3: "F3",
	F4: "F4", F5: "F5", F6: "F6", F7: "F7", F8: "F8", F9: "F9", F10: "F10", F11: "F11", F12: "F12",
	PrintScreen: "PrintScreen", ScrollLock: "ScrollLock", PauseBreak: "Pause", Insert: "Insert",
	Home: "Home", PageUp: "PageUp", Delete: "Delete", End: "End", PageDown: "PageDown",
	Right: "Right", Left: "Left", Down: "Down", Up: "Up", NumLock: "Numlock",
	KeypadDivide: "Keypad /", KeypadMultiply: "Keypad *", KeypadMinus: "Keypad -",
	KeypadPlus: "Keypad +", KeypadEnter: "Keypad Enter", Keypad1: "Keypad 1", Keypad2: "Keypad 2",
	Keypad3: "Keypad 3", Keypad4: "Keypad 4", Keypad5: "Keypad 5", Keypad6: "Keypad 6",
	Keypad7: "Keypad 7", Keypad8: "Keypad 8", Keypad9: "Keypad 9", Keypad0: "Keypad 0",
	KeypadPeriod: "Keypad .", LeftCtrl: "Left Ctrl", LeftShift: "Left Shift", LeftAlt: "Left Alt",
	LeftGUI: "Left GUI", RightCtrl: "Right Ctrl", RightShift: "Right Shift", RightAlt: "Right Alt",
	RightGUI: "Right GUI",
}
