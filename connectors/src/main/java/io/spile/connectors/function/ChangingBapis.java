package io.spile.connectors.function;

import io.spile.rfc.Call;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells the BAPIs that change data, which nothing but their names does. SAP names one by its object and then its method,
 * and gives methods standard names.
 */
final class ChangingBapis {
    /** Also in a namespace, and as customers name theirs. */
    private static final Pattern BAPI = Pattern.compile("(?:/\\w+/|[YZ]_?)?BAPI_?(.+)");

    /** A method's words are often run together or numbered, as in CREATEFROMDAT2. */
    private static final Pattern CHANGING = Pattern.compile(
            "(CREATE|CHANGE|DELETE|UNDELETE|CANCEL|SAVE|REPLICA|REMOVE|REPLACE|INSERT|UPDATE|MODIFY|MAINTAIN|CONFIRM|APPROVE"
                    + "|RELEASE|REVERSE|(UN)?ASSIGN|(DE)?ACTIVATE|COMPLETE|CLOSE|EXTEND|(UN)?B?LOCK|REJECT|RESET|DISMANTLE"
                    + "|ADD(?!R|ITION|ON)|POST(?!ING|AL|CODE)|SET(?!TL|TING|UP|S$)|RECORD(?=RESULT)|INSTALL(?!ATION|MENT)).*"
                    + "|(EDIT|COPY|PARK|(UN|RE)?PACK)([0-9]*|MULTI.*|DATA)"
                    + "|CREA|CREAT|CRE|CHNG|CHG|DEL|DELE|UPD");

    private static final Pattern CHECKING =
            Pattern.compile("CHECK.*|.*CHECK|SIMULAT.*|EXIST.*|SEARCH|FIND|DISPLAY|LIST");

    /** The OLAP BAPIs create and delete objects that live only in their session. */
    private static final Pattern READING = Pattern.compile("GET.*|READ|MDDATASET");

    private static final Pattern TEST_RUN = Pattern.compile("([IP][VM]?_)?(TEST(_?RUN)?|SIMULAT(E|ION)|CHECK_?ONLY)");

    private ChangingBapis() {}

    /** Whether the call leaves work in its session for a commit. */
    static boolean leavesWork(Call call) {
        return isChanging(call.function().name()) && !isTestRun(call);
    }

    static boolean isChanging(String function) {
        Matcher bapi = BAPI.matcher(function);
        List<String> words = bapi.matches() ? List.of(bapi.group(1).split("_")) : List.of();
        // The last verb counts, since an object's name may look like one, as in BAPI_CHECKLIST_CREATE.
        return words.stream().noneMatch(READING.asMatchPredicate())
                && words.reversed().stream()
                        .filter(CHANGING.asMatchPredicate().or(CHECKING.asMatchPredicate()))
                        .limit(1)
                        .noneMatch(CHECKING.asMatchPredicate())
                && words.stream().anyMatch(CHANGING.asMatchPredicate());
    }

    private static boolean isTestRun(Call call) {
        return call.inputs().names().stream()
                .filter(TEST_RUN.asMatchPredicate())
                .anyMatch(input -> "X".equals(call.inputs().get(input)));
    }
}
