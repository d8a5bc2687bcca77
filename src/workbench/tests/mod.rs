//! A learner in one or two tabs, played against the real engine with no browser.
//!
//! [`browser`] and [`tab`] stand in for the page. The other modules hold the tests.

mod article;
mod audit_form;
mod browser;
mod class;
mod comparison;
mod drafts;
mod hand_in;
mod import_form;
mod quiz;
mod random;
mod review;
mod standing;
mod stepping;
mod studio;
mod tab;
mod tables;
mod transfer;
