-- The scripts beside this file, written the same way in Lua. Runs under Lua 5.4 and LuaJIT.
--
-- Usage: lua cases.lua CASE TICKS REPEATS. Prints the least seconds, then the checksum.
-- A case makes its state, and gives a function for one tick and one for the checksum.

local abs, floor = math.abs, math.floor
local cases = {}

function cases.life()
  local SIDE, seed, grid = 100, 1, {}
  for y = 0, SIDE + 1 do
    grid[y] = {}
    for x = 0, SIDE + 1 do
      local inside = x >= 1 and x <= SIDE and y >= 1 and y <= SIDE
      if inside then seed = seed * 16807 % 2147483647 end
      grid[y][x] = { alive = inside and seed % 3 == 0, next = false }
    end
  end

  local function count(x, y)
    local around = 0
    for dy = -1, 1 do
      for dx = -1, 1 do
        if (dx ~= 0 or dy ~= 0) and grid[y + dy][x + dx].alive then around = around + 1 end
      end
    end
    local patch = grid[y][x]
    patch.next = around == 3 or (around == 2 and patch.alive)
  end

  local function tick()
    for y = 1, SIDE do
      for x = 1, SIDE do count(x, y) end
    end
    for y = 1, SIDE do
      for x = 1, SIDE do
        local patch = grid[y][x]
        patch.alive = patch.next
      end
    end
  end

  local function checksum()
    local sum = 0
    for y = 1, SIDE do
      for x = 1, SIDE do sum = (sum * 31 + (grid[y][x].alive and 1 or 0)) % 1000003 end
    end
    return sum
  end
  return tick, checksum
end

function cases.balls()
  local WIDTH, FLOOR, balls = 63.0, 47.0, {}
  for n = 0, 1999 do
    balls[n + 1] = {
      x = n % 61 + 0.37, y = n % 43 + 0.21, vx = (n % 17 - 8) * 0.0713, vy = (n % 13 - 6) * 0.0531,
      gravity = 0.02, bounce = 0.9,
    }
  end

  local function move(ball)
    ball.vy = ball.vy + ball.gravity
    ball.x = ball.x + ball.vx
    ball.y = ball.y + ball.vy
    if ball.x < 0.0 or ball.x > WIDTH then ball.vx = -ball.vx end
    if ball.y > FLOOR then
      ball.y = FLOOR
      ball.vy = -ball.vy * ball.bounce
    end
  end

  local function tick()
    for n = 1, #balls do move(balls[n]) end
  end

  local function checksum()
    local sum = 0
    for _, ball in ipairs(balls) do sum = (sum * 31 + floor(abs(ball.x + ball.y) * 1000)) % 1000003 end
    return sum
  end
  return tick, checksum
end

function cases.moves()
  local WORTH = { pawn = 1, archer = 3, knight = 4, tower = 6 }
  local SORTS = { "pawn", "archer", "knight", "tower" }
  local STEPS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } }
  local turn, sum = 0, 0

  local function place(x, y) return x .. "," .. y end
  local function distance(a, b) return abs(a.x - b.x) + abs(a.y - b.y) end

  local function filter(list, keeps)
    local kept = {}
    for n = 1, #list do
      if keeps(list[n]) then kept[#kept + 1] = list[n] end
    end
    return kept
  end

  local function reduce(list, add, total)
    for n = 1, #list do total = add(total, list[n]) end
    return total
  end

  local function tick()
    local units, board = {}, {}
    for n = 0, 47 do
      local unit = {
        x = (n * 7 + turn) % 12, y = (n * 5 + floor(n / 12) + floor(turn / 3)) % 12,
        sort = SORTS[n % 4 + 1], side = floor(n / 24),
      }
      units[#units + 1] = unit
      board[place(unit.x, unit.y)] = unit
    end
    local enemies = filter(units, function(unit) return unit.side == 1 end)

    local moves = {}
    for _, unit in ipairs(filter(units, function(unit) return unit.side == 0 end)) do
      for _, step in ipairs(STEPS) do
        local to = { x = unit.x + step[1], y = unit.y + step[2] }
        if to.x >= 0 and to.y >= 0 and to.x < 12 and to.y < 12 then
          local other = board[place(to.x, to.y)]
          if not other or other.side ~= unit.side then
            local score = other and 10 * WORTH[other.sort] - WORTH[unit.sort] or 0
            local near = filter(enemies, function(enemy) return distance(enemy, to) <= 2 end)
            score = score - reduce(near, function(total, enemy) return total + WORTH[enemy.sort] end, 0)
            moves[#moves + 1] = { number = #moves, sort = unit.sort, score = score }
          end
        end
      end
    end

    table.sort(moves, function(a, b)
      if a.score ~= b.score then return a.score > b.score end
      return a.number < b.number
    end)
    local totals = {}
    for n = 1, math.min(20, #moves) do totals[moves[n].sort] = (totals[moves[n].sort] or 0) + moves[n].score end
    for _, sort in ipairs(SORTS) do sum = (sum * 31 + (totals[sort] or 0) + moves[1].number + 1000) % 1000003 end
    turn = turn + 1
  end
  return tick, function() return sum end
end

local least, last = math.huge, nil
for _ = 1, tonumber(arg[3]) do
  local tick, checksum = cases[arg[1]]()
  local start = os.clock()
  for _ = 1, tonumber(arg[2]) do tick() end
  least = math.min(least, os.clock() - start)
  last = checksum()
end
print(string.format("%.6f\n%d", least, last))
