//! The program that each worker runs.

fn main() {
    #[cfg(target_arch = "wasm32")]
    losslab::web::workers::serve::listen();
}
