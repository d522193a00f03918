-- An image is drawn by splitting tiles, and the inside of a uniform one is skipped. A pixel counts
-- as computed when its place in `inputs` is read.

takes = {
  image = "array",
  inputs = "array",
  width = "number",
  size = "number",
  min_size = "number",
}

local function fits(given)
  local width, size, min_size = given.width, given.size, given.min_size
  if min_size < 1 or size < min_size or width < size then return false end
  local smallest_tiles = size // min_size
  return width % size == 0 and size % min_size == 0 and smallest_tiles & (smallest_tiles - 1) == 0
    and #given.image == width * width and #given.inputs % #given.image == 0
end

function prepare(case)
  case.settings.inputs:watch("reads")
  if fits(case.settings) then return end
  local names = case.names
  refuse("image", format('in case "{}", {} must be {} pixels square and made of whole tiles, whose '
    .. "{} is {} times a power of two, and {} must have equally many elements for each pixel",
    case.case, names.image, names.width, names.size, names.min_size, names.inputs))
end

-- Replays the subdivision on the right image. Returns for each pixel a bit for each level of tiles
-- that computes it, which is 0 if it is only filled in; and the list of uniform tiles.
local function plan_for(given)
  local image, width = given.image.expected:list(), given.width
  local levels, uniform_tiles = {}, {}
  for pixel = 0, width * width - 1 do levels[pixel] = 0 end

  local function visit(x, y, size, level)
    local corner, is_uniform = y * width + x, true
    local value = image[corner + 1]
    local function mark(first, last, step)
      for pixel = first, last, step do
        levels[pixel] = levels[pixel] | level
        if image[pixel + 1] ~= value then is_uniform = false end
      end
    end
    local right, down = size - 1, (size - 1) * width
    mark(corner, corner + right, 1)
    mark(corner + down, corner + down + right, 1)
    mark(corner, corner + down, width)
    mark(corner + right, corner + down + right, width)

    if is_uniform then
      table.insert(uniform_tiles, { x = x, y = y, size = size })
    elseif size > given.min_size then
      local half = size // 2
      for quarter = 0, 3 do
        visit(x + quarter % 2 * half, y + quarter // 2 * half, half, level << 1)
      end
    else
      for row = corner + width, corner + down - width, width do
        mark(row + 1, row + right - 1, 1)
      end
    end
  end

  for y = 0, width - 1, given.size do
    for x = 0, width - 1, given.size do visit(x, y, given.size, 1) end
  end
  return levels, uniform_tiles
end

local function name_of(given, pixel)
  return format("pixel ({}, {})", pixel % given.width, pixel // given.width)
end

local function tile_around(given, pixel, tiles)
  local x, y = pixel % given.width, pixel // given.width
  for _, tile in ipairs(tiles) do
    if x >= tile.x and x < tile.x + tile.size and y >= tile.y and y < tile.y + tile.size then
      return tile
    end
  end
end

local function report_waste(given, read, pixel, tile)
  report {
    message = format("{} is computed, though it lies inside a tile with a uniform border",
      name_of(given, pixel)),
    at = { { read, "computes it here" } },
    why = format("the tile of {} x {} pixels at ({}, {}) must be filled without reading {} for its "
      .. "inside. Skipping that work is what subdivision is for.",
      tile.size, tile.size, tile.x, tile.y, given.inputs),
    fix = "compute a tile's own border first, and if it has one value, only write the rest.",
  }
end

local function report_guess(given, pixel)
  report {
    message = format("{} must be computed, but no grid reads its place in {}",
      name_of(given, pixel), given.inputs),
    at = { { given.image:last_write(pixel), "writes it here" } },
    why = format("only {} says what a pixel stands for. Without reading it, a right value is a "
      .. "lucky guess.", given.inputs),
    fix = format("compute each pixel of a border, and of a smallest tile that is not uniform, "
      .. "from {}.", given.inputs),
  }
end

local function report_mix(given, read, pixel)
  report {
    message = format("one grid of {} works on tiles of more than one size", read.grid),
    at = {
      { read, format("goes on to {} here", name_of(given, pixel)) },
      { read.grid, "that grid is launched here" },
    },
    why = "in this lab the pixels that a grid computes must all be needed by tiles of one size.",
    fix = "keep within the tile's own border, and leave its quarters to a child grid.",
  }
end

function judge(run)
  local given = run.settings
  local levels, uniform_tiles = plan_for(given)
  local per_pixel = #given.inputs // #given.image
  local is_computed, wasted_tile = {}, nil
  local possible_levels, mixing_reads = {}, {} -- The first is by grid.

  for _, read in ipairs(given.inputs:reads()) do
    local pixel, grid = read.element // per_pixel, read.grid
    local needed_by, possible = levels[pixel], possible_levels[grid] or ~0
    if needed_by ~= 0 then
      if possible ~= 0 and possible & needed_by == 0 then table.insert(mixing_reads, read) end
      possible = possible & needed_by
    elseif not is_computed[pixel] then
      -- Only the first report is shown, so only its tile is looked for.
      wasted_tile = wasted_tile or tile_around(given, pixel, uniform_tiles)
      report_waste(given, read, pixel, wasted_tile)
    end
    is_computed[pixel], possible_levels[grid] = true, possible
  end

  -- An answer that works out the inputs for itself could compute any pixel unseen. A wrong image is
  -- for `arrays` to report, and should not cost marks twice.
  if not wasted_tile and given.image:is_as_expected() then
    for pixel = 0, #given.image - 1 do
      if levels[pixel] ~= 0 and not is_computed[pixel] then report_guess(given, pixel) end
    end
  end

  if #mixing_reads == 0 then return end
  for _, read in ipairs(mixing_reads) do report_mix(given, read, read.element // per_pixel) end
  local reading_grids = 0
  for _ in pairs(possible_levels) do reading_grids = reading_grids + 1 end
  if reading_grids == 1 then run:left_to_one_grid() end
end
