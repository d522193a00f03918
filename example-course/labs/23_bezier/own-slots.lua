-- Each curve has its vertices in slots of its own, wherever the answer put them.

criterion = "result"

local function vertex_of(curve, k)
  local t, p = k / (curve.count - 1), curve.control
  local a, b, c = (1 - t) ^ 2, 2 * t * (1 - t), t ^ 2
  return a * p[0].x + b * p[1].x + c * p[2].x, a * p[0].y + b * p[1].y + c * p[2].y
end

function judge(run)
  local curves, vertices, first, used = run.args.curves, run.args.vertices, run.args.first, run.args.used
  local total, owner = used.expected[0], {}
  if used[0] ~= total then
    return report {
      message = format("used[0] is {}, but the curves have {} vertices", used[0], total),
      at = { { used:last_write(0), "writes it last" } },
    }
  end

  for i = 0, #curves - 1 do
    for k = 0, curves[i].count - 1 do
      local slot = first[i] + k
      if slot < 0 or slot >= total or owner[slot] then
        return report {
          message = format("curve {} is given slot {}, which {}", i, slot,
            owner[slot] and format("curve {} has too", owner[slot]) or "was never taken"),
          at = { { first:last_write(i), "writes " .. first:name_of(i) } },
          fix = "A curve's slots begin at the value that atomicAdd returns.",
        }
      end
      owner[slot] = i

      local got, x, y = vertices[slot], vertex_of(curves[i], k)
      if not (is_close(got.x, x, 1e-4) and is_close(got.y, y, 1e-4)) then
        vertices:mark_wrong(slot)
        report {
          message = format("vertex {} of curve {} is ({}, {}), and should be ({}, {})",
            k, i, got.x, got.y, x, y),
          at = { { vertices:last_write(slot), "writes it last" } },
        }
      end
    end
  end
end
