-- The host's grid does its part of each element, and then a child that changes no other element
-- adds the rest.

takes = { array = "array", child_adds = "number" }

function prepare(case)
  if case.settings.child_adds == 0 then
    refuse("child_adds", "a child that adds 0 cannot be seen at work")
  end
end

local function report_sharing(run, message, labels)
  report {
    message = message,
    at = labels,
    fix = format("share the work as the lesson says: the parent grid does its part first, and "
      .. "then each element's own child adds {}.", run.settings.child_adds),
  }
end

local function report_clash(run, message, later, earlier)
  local array = run.settings.array
  report_sharing(run, message, {
    { later, format("makes {} {}", array:name_of(later.element), later.value) },
    { earlier, format("makes {} {} before that", array:name_of(earlier.element), earlier.value) },
  })
end

local function label_of(change)
  return { change, change and format("makes it {}", change.value) or "" }
end

function judge(run)
  local array, child_adds = run.settings.array, run.settings.child_adds
  local by_parent, by_child = {}, {} -- By element: the last change of each.
  local child_of, handed_over = {}, {} -- By element: its child, and the value that the child found.
  local element_of = {} -- By child.

  for _, change in ipairs(array:changes()) do
    local element, grid = change.element, change.grid
    local is_parent = grid.depth == 0
    if child_of[element] and child_of[element] ~= grid then
      return report_clash(run, format("{} changes {} after its child has",
        is_parent and "the parent" or "a second child", array:name_of(element)),
        change, by_child[element])
    elseif is_parent then
      by_parent[element] = change
    elseif element_of[grid] and element_of[grid] ~= element then
      return report_clash(run, "one child grid changes more than one element",
        change, by_child[element_of[grid]])
    else
      handed_over[element] = handed_over[element] or change.from
      by_child[element], child_of[element], element_of[grid] = change, grid, element
    end
  end

  local expected = array.expected
  for element = 0, #array - 1 do
    local wanted, message = expected[element], nil
    if not by_child[element] then
      message = "no child changes " .. array:name_of(element)
    -- A wrong sum is for `arrays` to report, and should not cost marks twice.
    elseif wanted and handed_over[element] ~= wanted - child_adds
      and by_child[element].value == wanted then
      message = format("the parent leaves {} in {} for its child, and should leave {}",
        handed_over[element], array:name_of(element), wanted - child_adds)
    end
    if message then
      return report_sharing(run, message,
        { label_of(by_parent[element]), label_of(by_child[element]) })
    end
  end
end
