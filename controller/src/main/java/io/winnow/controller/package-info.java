/** The controller role: the REST API, every commit, task scheduling and the sweeper. */
@NullMarked
package io.winnow.controller;

import org.jspecify.annotations.NullMarked;
