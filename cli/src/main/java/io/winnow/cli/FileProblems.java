package io.winnow.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** The message of most file system errors is only the path; the reason is in their class. */
final class FileProblems {
    private FileProblems() {}

    static String inWords(FileSystemException problem) {
        if (problem instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (problem instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (problem instanceof FileAlreadyExistsException) {
            return "a file of that name is in the way";
        }
        return requireNonNullElse(problem.getReason(), problem.getClass().getSimpleName());
    }
}
