-- For rules on graphs and matrices in CSR form, where row r has the entries from offsets[r] up to
-- offsets[r + 1].

local csr = {}

-- The row that holds an entry, or nil if none does.
function csr.row_of(offsets, entry)
  local low, high = 0, #offsets
  while low < high do
    local middle = (low + high) // 2
    if offsets[middle] > entry then high = middle else low = middle + 1 end
  end
  if low > 0 and low < #offsets then return low - 1 end
end

return csr
