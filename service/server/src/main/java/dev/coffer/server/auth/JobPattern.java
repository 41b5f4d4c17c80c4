package dev.coffer.server.auth;

import java.util.regex.Pattern;
import org.springframework.util.PatternMatchUtils;

/** A job's name in which {@code *} stands for any characters. */
public final class JobPattern {
    /** Few stars, since matching tries every way to place them. */
    private static final Pattern FORM = Pattern.compile("(?=.{1,100}$)[\\w.-]*(\\*[\\w.-]*){0,3}");

    private JobPattern() {}

    public static boolean isValid(String pattern) {
        return FORM.matcher(pattern).matches();
    }

    public static boolean matches(String pattern, String job) {
        return PatternMatchUtils.simpleMatch(pattern, job);
    }
}
