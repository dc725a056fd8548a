-- Boulder Dash's stones, diamonds, blue ghosts and explosions, as scripts/boulder/ has them,
-- written as a plain full scan to compare speeds with. Runs under Lua 5.4 and LuaJIT.
--
-- Usage: lua boulder.lua MAPFILE TICKS REPEATS
-- MAPFILE holds rows of equal length, framed by `#`. Prints the least seconds, then the final rows.

-- Kinds. Those from STONE on act; STONE to BLUE are loose and round.
local EMPTY, EARTH, BORDER, STONE, GREEN, BLUE, GHOST, FIRE = 0, 1, 2, 3, 4, 5, 6, 7
local GLYPHS = " .#O*$b%"
-- A cell's state is: for loose things, RESTING or FALLING; for ghosts, 0 to 3 clockwise from up;
-- for fire, its stage from 0 to LAST_STAGE, or PRIMED when it has yet to spread.
local RESTING, FALLING, LAST_STAGE, PRIMED = 0, 1, 2, 3

local rows = {}
for line in io.lines(arg[1]) do rows[#rows + 1] = line end
local ticks, repeats = tonumber(arg[2]), tonumber(arg[3])
local W, H = #rows[1], #rows

-- Cell (x, y) is at y * W + x + 1. `leaves` is what a fire turns into; `acted` is the last tick
-- in which something moved into the cell or was made there, so that the scan passes over it.
local kind, state, leaves, acted = {}, {}, {}, {}
local AHEAD = { -W, 1, W, -1 }
local AROUND = { -W - 1, -W, -W + 1, -1, 1, W - 1, W, W + 1 }

local function reset()
  for y = 0, H - 1 do
    for x = 1, W do
      local i = y * W + x
      kind[i] = GLYPHS:find(rows[y + 1]:sub(x, x), 1, true) - 1
      state[i], leaves[i], acted[i] = 0, EMPTY, 0
    end
  end
end

local function move(from, to, new_state, now)
  kind[to], state[to], acted[to] = kind[from], new_state, now
  kind[from] = EMPTY
end

local function ignite(i, stage, left, now)
  kind[i], state[i], leaves[i], acted[i] = FIRE, stage, left, now
end

-- Only ghosts explode here, so every blast is rich: it leaves green diamonds around a blue one.
local function detonate(i, now)
  state[i] = 0
  for n = 1, 8 do
    local j = i + AROUND[n]
    local k = kind[j]
    if k == GHOST then
      ignite(j, PRIMED, BLUE, now)
    elseif k == FIRE then
      if state[j] ~= PRIMED then ignite(j, 0, leaves[j] == BLUE and BLUE or GREEN, now) end
    elseif k ~= BORDER then
      ignite(j, 0, GREEN, now)
    end
  end
end

-- A loose thing falls, or lands and hits, or rolls off something round.
local function settle(i, now)
  local down = i + W
  local below = kind[down]
  if below == EMPTY then return move(i, down, FALLING, now) end
  if state[i] == FALLING then
    state[i] = RESTING
    if below == GHOST then
      ignite(down, PRIMED, BLUE, now)
      return detonate(down, now)
    elseif below == BLUE then
      kind[down] = EMPTY
      return
    end
  end
  if below >= STONE and below <= BLUE then
    if kind[i - 1] == EMPTY and kind[down - 1] == EMPTY then
      move(i, i - 1, RESTING, now)
    elseif kind[i + 1] == EMPTY and kind[down + 1] == EMPTY then
      move(i, i + 1, RESTING, now)
    end
  end
end

-- A blue ghost keeps a wall on its right.
local function roam(i, now)
  local dir = state[i]
  local right = (dir + 1) % 4
  local beside, ahead = i + AHEAD[right + 1], i + AHEAD[dir + 1]
  if kind[beside] == EMPTY then
    move(i, beside, right, now)
  elseif kind[ahead] == EMPTY then
    move(i, ahead, dir, now)
  else
    state[i] = (dir + 3) % 4
  end
end

local function burn(i, now)
  local stage = state[i]
  if stage == PRIMED then
    detonate(i, now)
  elseif stage < LAST_STAGE then
    state[i] = stage + 1
  else
    kind[i], state[i] = leaves[i], RESTING
  end
end

-- One tick: every cell in reading order. `now` counts from 1.
local function tick(now)
  local kind, acted, STONE, BLUE = kind, acted, STONE, BLUE -- locals are faster than upvalues
  for i = W + 1, W * (H - 1) do
    local k = kind[i]
    if k >= STONE and acted[i] ~= now then
      if k <= BLUE then settle(i, now) elseif k == GHOST then roam(i, now) else burn(i, now) end
    end
  end
end

local least = math.huge
for _ = 1, repeats do
  reset()
  local start = os.clock()
  for now = 1, ticks do tick(now) end
  least = math.min(least, os.clock() - start)
end

print(string.format("%.6f", least))
for y = 0, H - 1 do
  local row = {}
  for x = 1, W do
    local n = kind[y * W + x] + 1
    row[x] = GLYPHS:sub(n, n)
  end
  print(table.concat(row))
end
