//! The page around the game, which `src/web/page.js` hands in.

use crate::play::devices::Page;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type WebPage;

    #[wasm_bindgen(method, js_name = address)]
    fn js_address(this: &WebPage) -> String;
    #[wasm_bindgen(method, js_name = isForFingers)]
    fn js_is_for_fingers(this: &WebPage) -> bool;
    #[wasm_bindgen(method, js_name = canFillTheScreen)]
    fn js_can_fill_the_screen(this: &WebPage) -> bool;
    #[wasm_bindgen(method, js_name = download)]
    fn js_download(this: &WebPage, name: &str, bytes: &[u8]);

    #[wasm_bindgen(method, js_name = fillsTheScreen)]
    pub fn fills_the_screen(this: &WebPage) -> bool;
    #[wasm_bindgen(method, js_name = fillTheScreen)]
    pub fn fill_the_screen(this: &WebPage, on: bool);
    /// Gives screen readers the error that the game shows, or with no text takes it back.
    #[wasm_bindgen(method)]
    pub fn announce(this: &WebPage, error: &str);
    /// Replaces the game with a message.
    #[wasm_bindgen(method)]
    pub fn crash(this: &WebPage, details: &str);
}

impl Page for WebPage {
    fn address(&self) -> String {
        self.js_address()
    }

    fn is_for_fingers(&self) -> bool {
        self.js_is_for_fingers()
    }

    fn can_fill_the_screen(&self) -> bool {
        self.js_can_fill_the_screen()
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        self.js_download(name, bytes);
    }
}
