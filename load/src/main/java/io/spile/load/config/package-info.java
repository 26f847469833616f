/** What users write, as TOML or as JSON: a tree whose every mistake is reported with its place. */
@NullMarked
package io.spile.load.config;

import org.jspecify.annotations.NullMarked;
