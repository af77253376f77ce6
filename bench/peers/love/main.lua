-- The scenes on LÖVE. "idle tuned" replaces the main loop with love.event.wait.
local WIDTH, HEIGHT, SPRITE = 640, 360, 16
local gfx = love.graphics
local scenes = {}

local function fill(x, y, w, h, r, g, b)
	gfx.setColor(r or 1, g or 1, b or 1)
	gfx.rectangle("fill", x, y, w, h)
end

-- The usual love.timer.sleep frame cap: sleep to a running deadline. It runs
-- after each present, so that input is read just before drawing.
local function cap(after_present)
	local present, deadline = gfx.present, love.timer.getTime()
	function gfx.present()
		present()
		if after_present then after_present() end
		local now = love.timer.getTime()
		deadline = math.max(deadline + 1 / 60, now)
		love.timer.sleep(deadline - now)
	end
end

function scenes.pace()
	local frame = 0
	function love.draw()
		frame = frame + 1
		fill(frame * 2 % (WIDTH - 32), 164, 32, 32)
	end
	cap()
end

function scenes.idle(variant)
	function love.draw()
		for i = 0, 4 do
			fill(220, 60 + i * 50, 200, 40, 0x40 / 255, 0x60 / 255, 0x80 / 255)
			fill(260, 76 + i * 50, 120, 8)
		end
	end
	if variant ~= "tuned" then return end
	return function()
		gfx.clear(gfx.getBackgroundColor())
		love.draw()
		gfx.present()
		if love.event.wait() == "quit" then return 0 end
	end
end

function scenes.latency(arg)
	function love.draw()
		local level = love.keyboard.isDown("space") and 1 or 0
		gfx.clear(level, level, level)
	end
	if arg ~= "vsync" then cap() end
end

function scenes.sprites(count)
	local disc = love.image.newImageData(SPRITE, SPRITE)
	disc:mapPixel(function(x, y)
		return 1, 0xa0 / 255, 0x40 / 255, math.max(1 - math.sqrt((x - 7.5) ^ 2 + (y - 7.5) ^ 2) / 8, 0)
	end)
	local texture = gfx.newImage(disc)
	texture:setFilter("nearest")

	local state = 1
	local function random()
		state = state * 16807 % 2147483647
		return state / 2147483647
	end
	local all = {}
	for i = 1, tonumber(count) do
		all[i] = { x = random() * (WIDTH - SPRITE), y = random() * (HEIGHT - SPRITE), dx = random() * 4 - 2, dy = random() * 4 - 2 }
	end
	local batch = gfx.newSpriteBatch(texture, #all, "stream")

	function love.draw()
		batch:clear()
		for _, s in ipairs(all) do
			s.x, s.y = s.x + s.dx, s.y + s.dy
			if s.x < 0 or s.x > WIDTH - SPRITE then s.dx = -s.dx end
			if s.y < 0 or s.y > HEIGHT - SPRITE then s.dy = -s.dy end
			batch:add(s.x, s.y)
		end
		gfx.draw(batch)
	end
	-- Uncapped: no vsync, and no 1 ms sleep in the default loop.
	love.window.setVSync(0)
	love.timer.sleep = function() end
end

function scenes.load(dir)
	local paths, decoded = love.thread.newChannel(), love.thread.newChannel()
	-- love.filesystem cannot list a directory outside the game's own.
	local listing = assert(io.popen("ls -d '" .. dir:gsub("'", "'\\''") .. "'/*.png"))
	for path in listing:lines() do paths:push(path) end
	listing:close()
	local total = paths:getCount()
	for _ = 1, love.system.getProcessorCount() do
		love.thread.newThread("decode.lua"):start(paths, decoded)
	end

	local textures, frame, announced = {}, 0, false
	local function thumbnail(i)
		gfx.draw(textures[i], 8 + (i - 1) % 32 * 18, 8 + math.floor((i - 1) / 32) * 18, 0, 16 / textures[i]:getWidth())
	end
	function love.draw()
		for _ = 1, math.min(decoded:getCount(), 2) do
			local pixels = decoded:pop()
			textures[#textures + 1] = gfx.newImage(pixels)
			pixels:release()
			thumbnail(#textures)
		end
		for i = 1, announced and total or 0 do thumbnail(i) end
		frame = frame + 1
		fill(312 + 40 * math.cos(frame / 10), 172 + 40 * math.sin(frame / 10), 16, 16)
	end
	cap(function()
		if #textures == total and not announced then
			announced = true
			print("loaded")
			io.stdout:flush()
		end
	end)
end

-- A scene may return a loop body of its own; otherwise LÖVE's default loop runs.
local default_run = love.run
function love.run()
	local args = love.arg.parseGameArguments(arg)
	local scene = assert(scenes[args[1]], "usage: pace | idle [tuned] | sprites N | load DIR | latency [vsync]")
	gfx.setBackgroundColor(0x20 / 255, 0x30 / 255, 0x40 / 255)
	return scene(args[2]) or default_run()
end

-- Exit instead of showing the error screen, which would be measured as a scene.
function love.errorhandler(message)
	io.stderr:write(debug.traceback(tostring(message)), "\n")
	os.exit(1)
end
