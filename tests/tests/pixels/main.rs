//! What is drawn, read back from the real renderer. These need a display.

mod ageing;
mod batching;
mod fading;
mod lighting;
mod maps;
mod receivers;
mod saves;
mod setups;
mod studio;
mod surfaces;
