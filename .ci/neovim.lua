-- What .ci/neovim does in the editor. Nothing is saved until the end, and each line has letters beyond ASCII before the caret.

local START = "/* é 洞 😀 */ "

local function write(line)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { START .. line })
end

local function put_caret_on(word)
  vim.api.nvim_win_set_cursor(0, { 1, vim.api.nvim_get_current_line():find(word, 1, true) - 1 })
end

local function eventually(what, holds)
  assert(vim.wait(30000, holds, 20), "it never came true that " .. what)
end

local function ask(what, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/" .. what, params, 30000))
  assert(answer.result, what .. " gave " .. vim.inspect(answer))
  return answer.result
end

local function problems_follow_the_text_and_the_theme()
  write('fn tick() { put("up", "lava"); }')
  eventually("lava is unknown", function() return #vim.diagnostic.get(0) == 1 end)
  local problem = vim.diagnostic.get(0)[1]
  local marked = vim.api.nvim_get_current_line():sub(problem.col + 1, problem.end_col)
  assert(marked:match('^"?lava"?$'), "it marks " .. marked)
  vim.fn.writefile({ "", "[kinds.lava]", 'glyph = "L"', "sprite = false" }, "themes/mod.toml", "a")
  eventually("lava is known", function() return #vim.diagnostic.get(0) == 0 end)
end

local function a_kind_is_completed()
  write('fn tick() { put("up", "lav"); }')
  put_caret_on('");')
  local lava = vim.tbl_filter(function(item) return item.label == "lava" end, ask("completion"))[1]
  vim.lsp.util.apply_text_edits({ lava.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
  assert(vim.api.nvim_get_current_line() == START .. 'fn tick() { put("up", "lava"); }')
end

local function a_field_is_explained_found_and_renamed()
  write("fn tick() { let anger = 1; this.anger += anger; }")
  put_caret_on("anger +=")
  assert(ask("hover").contents.value:find("anger"))
  assert(ask("definition")[1].uri:find("themes/mod.toml$"))
  assert(#ask("references", { context = { includeDeclaration = true } }) == 2)
  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "fury" }), "utf-16")
  vim.cmd("silent wall")
  assert(vim.fn.readfile("scripts/robot.rhai")[1] == START .. "fn tick() { let anger = 1; this.fury += anger; }")
  assert(vim.fn.readfile("themes/mod.toml")[8] == "state.fury = 0")
end

local passed, why = pcall(function()
  vim.cmd("silent edit scripts/robot.rhai")
  problems_follow_the_text_and_the_theme()
  a_kind_is_completed()
  a_field_is_explained_found_and_renamed()
end)
io.stderr:write(passed and "" or why .. "\n")
vim.cmd(passed and "quitall!" or "cquit")
