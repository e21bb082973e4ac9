//! What is drawn, read back from the real renderer. These need a display.

mod batching;
mod fading;
mod lighting;
mod studio;
mod surfaces;
