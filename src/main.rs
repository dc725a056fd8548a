fn main() -> std::process::ExitCode {
    rockery::cli::main()
}
