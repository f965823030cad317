-- Edits the open schedule as a user would, and prints what Neovim then shows.
local function wait_for(holds)
  assert(vim.wait(90000, holds, 20), "nothing arrived")
end

local function session()
  wait_for(function() return #vim.diagnostic.get(0) > 0 end)
  local mistakes = vim.tbl_map(function(each) return { each.lnum, each.col } end, vim.diagnostic.get(0))
  vim.api.nvim_buf_set_lines(0, 2, -1, true, { "tile(mm, [8, 8, 8, 8])" })
  wait_for(function() return #vim.diagnostic.get(0) == 1 end)
  local refusal = vim.diagnostic.get(0)[1].message

  vim.api.nvim_win_set_cursor(0, { 3, 5 })
  local _, hover = next(vim.lsp.buf_request_sync(0, "textDocument/hover", vim.lsp.util.make_position_params(0, "utf-16"), 30000))
  vim.lsp.buf.rename("product")
  wait_for(function() return vim.fn.getline(3):find("product") ~= nil end)
  return { mistakes = mistakes, refusal = refusal, hover = hover.result.contents.value, lines = vim.fn.getline(2, 3) }
end

local is_ok, result = pcall(session)
io.stdout:write(vim.json.encode(result))
vim.cmd(is_ok and "qall!" or "cquit")
