fn main() -> std::process::ExitCode {
    friction::command_line()
}
