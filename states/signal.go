package states

import "github.com/escapement/escapement/sim"

// The signals that the stock graph knows.
const (
	// Back closes an overlay, or leads from a screen to the first one.
	Back sim.Signal = "Back"
	// Play starts a new game, from any state that the title adds, and from Menu and Paused.
	Play sim.Signal = "Play"
	// Home leaves for the first screen, from any state that the title adds, and from Paused.
	Home sim.Signal = "Home"
	// Pause is raised for any state that has a transition on it, when the player
	// presses Escape or Start, or loses the pad.
	Pause sim.Signal = "Pause"
	// Quit ends the app, from any state.
	Quit sim.Signal = "Quit"
)

const (
	booted  sim.Signal = "Booted"
	started sim.Signal = "Started"
	wait    sim.Signal = "Wait" // from any state
	failed  sim.Signal = "Failed"
	retry   sim.Signal = "Retry"

	openLobby sim.Signal = "OpenLobby"
	joinGame  sim.Signal = "JoinOnlineGame" // from any state

	// resume carries a decoded save to Playing, from any state.
	resume sim.Message[decodedSave] = "LoadSave"
)

// The names of the stock states.
const (
	bootName     = "Boot"
	loadingName  = "Loading"
	errorName    = "Error"
	menuName     = "Menu"
	playingName  = "Playing"
	pausedName   = "Paused"
	optionsName  = "Options"
	controlsName = "Controls"
	lobbyName    = "Lobby"
	savesName    = "Saves"
)
