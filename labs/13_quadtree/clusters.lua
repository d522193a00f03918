-- `n` points in a square of `size`. Each lies within `spread` of one of some `centres`.
function generate(settings, random)
  local n, last, spread = settings.n, settings.size - 1, settings.spread
  local centres, points = {}, {}
  for i = 1, settings.centres do centres[i] = { random.integer(0, last), random.integer(0, last) } end

  local function near(middle)
    return random.integer(math.max(0, middle - spread), math.min(last, middle + spread))
  end
  for i = 1, n do
    local centre = centres[random.integer(1, #centres)]
    points[i] = { near(centre[1]), near(centre[2]) }
  end

  -- A node that is split has more than `capacity` points, which bounds the splits of each level.
  local room, cells = 1, 1
  while cells < settings.size ^ 2 do
    room, cells = room + 4 * math.min(cells, n // (settings.capacity + 1)), 4 * cells
  end
  return {
    points = points, nodes = { uninitialized = room },
    n = n, size = settings.size, capacity = settings.capacity,
  }
end
