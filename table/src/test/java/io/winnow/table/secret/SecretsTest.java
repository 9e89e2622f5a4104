package io.winnow.table.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {a=1, db.password=hun,ter2, b=2}              | {a=1, db.password=*****, b=2}
            AWS_SECRET_ACCESS_KEY = a/b+c                 | AWS_SECRET_ACCESS_KEY = *****
            /x?apiKey=abc&n=1                             | /x?apiKey=*****&n=1
            {"authToken": "a \\"b\\" c", "n": 1}          | {"authToken": "*****", "n": 1}
            {"pwd":1234,"n":1}                            | {"pwd":"*****","n":1}
            "{\\"secret\\":\\"a b\\"}"                    | "{\\"secret\\":\\"*****\\"}"
            {'credential': 'a b'}                         | {'credential': '*****'}
            required username="u" password="p q";         | required username="u" password="*****";
            apiToken is "abc": expected a number          | apiToken is "*****": expected a number
            at https://me:p@ss@db.example/x@y             | at https://*****@db.example/x@y
            login with password: hunter3, then go         | login with password: *****, then go
            secret: swordfish user: me                    | secret: ***** user: me
            db.password:  'a b'                           | db.password:  '*****'
            bad token: password: hunter3                  | bad token: password: *****
            token: apiToken is "abc"                      | token: ***** is "*****"
            jdbc:mysql://me:p/w1@host/db                  | jdbc:mysql://*****@host/db
            x://me@corp:p/w@1@host:1/a@b                  | x://*****@host:1/a@b
            Authorization: Bearer abc                     | Authorization: *****
            sent Bearer eyJhbGci.eyJzdWIi-x to it         | sent Bearer ***** to it
            sent Basic dXNlcjpwdw== to it                 | sent Basic ***** to it
            """)
    void masksFreeTextOnce(String text, String masked) {
        assertThat(Secrets.mask(text)).isEqualTo(masked);
        assertThat(Secrets.mask(masked)).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "token_count=7 maxTokens=9 primaryKey=id password.file=/etc/x",
                "Column token: expected INT",
                "token: expected a number",
                "Task.apiToken: there is no such setting.",
                "http://host:8080/a@b http://[::1]:80/a@b db://h1:1,h2:2/d?user=a@b",
                "fs.azure.account.auth.type.acct.dfs.core.windows.net=OAuth",
                "Basic usage of bearer authentication.",
                "write to me@example.org, or see http://example.org/@me",
                "{\"token\": {\"type\": \"string\"}, \"secret\": null, \"password\": \"\"}"
            })
    void leavesOrdinaryTextAlone(String text) {
        assertThat(Secrets.mask(text)).isEqualTo(text);
    }

    @Test
    @Timeout(20)
    void longTextIsNoTrouble() {
        for (String piece : new String[] {"a", "token", "://", "\\\"", "Bearer ", "password=", "token: ", "://a:"}) {
            assertThat(Secrets.mask("secret=\"s3" + piece.repeat(100_000))).doesNotContain("s3");
            assertThat(Secrets.mask(piece.repeat(100_000))).isNotEmpty();
        }
    }

    @Test
    void masksValuesByTheirKeysAndLeavesColumnsAlone() throws IOException {
        String columns = """
                'primaryKeyColumns': ['token'], 'name': 'password', 'token_count': 3, 'useToken': true,
                'columnPartitionMap': {'token': {'functionName': 'Murmur'}, 'credentials': {'numPartitions': 2}}""";

        assertThat(Secrets.mask(json("{" + columns + """
                        , 'a': [{'sasl.jaas.config': 'x y', '/b/secretKey': 7}], 'credentials': {'user': 'u'},
                        'url': 'db://h?password=p'}"""))).isEqualTo(json("{" + columns + """
                        , 'a': [{'sasl.jaas.config': '*****', '/b/secretKey': '*****'}], 'credentials': {'user': '*****'},
                        'url': 'db://h?password=*****'}"""));
    }

    @Test
    void anEditKeepsTheSecretsThatItLeftMasked() throws IOException {
        JsonNode stored = json("{'n': 1, 'token': 'a', 'secret': 'b', 'pwd': 7, 'url': 'x://u:p@h'}");
        JsonNode edited = json(
                "{'n': 2, 'token': '*****', 'secret': 'new', 'pwd': '*****', 'url': 'x://*****@h', 'note': '***** hi'}");

        assertThat(MaskedEdits.restore(edited, stored))
                .isEqualTo(json(
                        "{'n': 2, 'token': 'a', 'secret': 'new', 'pwd': 7, 'url': 'x://u:p@h', 'note': '***** hi'}"));
    }

    @Test
    void aSecretMovesWithItsItem() throws IOException {
        JsonNode stored = json("[{'host': 'a', 'token': '1'}, {'host': 'b', 'token': '2'}]");

        assertThat(MaskedEdits.restore(json("[{'host': 'b', 'token': '*****'}]"), stored))
                .isEqualTo(json("[{'host': 'b', 'token': '2'}]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'a': {'token': '*****'}}      | a.token
            {'url': 'x://*****@elsewhere'} | url
            """)
    void aMaskThatStandsForNothingIsRefused(String edited, String path) throws IOException {
        JsonNode stored = json("{'url': 'x://u:p@h'}");

        assertThatThrownBy(() -> MaskedEdits.restore(json(edited), stored))
                .hasMessageStartingWith(path + " holds the mask");
    }

    @Test
    void anEditedItemKeepsItsSecretOnlyWhileTheOthersStayInPlace() throws IOException {
        JsonNode stored = json("[{'host': 'a', 'token': '1'}, {'host': 'b', 'token': '2'}]");
        String edited = "{'host': 'b', 'port': 1, 'token': '*****'}";

        assertThat(MaskedEdits.restore(json("[{'host': 'a', 'token': '*****'}, " + edited + "]"), stored))
                .isEqualTo(json("[{'host': 'a', 'token': '1'}, {'host': 'b', 'port': 1, 'token': '2'}]"));
        for (String other : List.of("{'host': 'c', 'token': '3'}", "{'host': 'a', 'token': '*****'}")) {
            assertThatThrownBy(() -> MaskedEdits.restore(json("[" + edited + ", " + other + "]"), stored))
                    .hasMessageStartingWith("[0].token holds the mask");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fs.azure.account.key.acct.dfs.core.windows.net",
                "fs.azure.account.key.acct",
                "fs.azure.account.oauth2.client.secret.acct.dfs.core.windows.net",
                "fs.azure.sas.box.acct.blob.core.windows.net"
            })
    void aKeyMayEndInAnAzureAccount(String key) {
        assertThat(Secrets.mask(key, "abc")).isEqualTo("*****");
        assertThat(Secrets.mask(key + "=abc")).isEqualTo(key + "=*****");
    }

    @Test
    void maskedSettingsTakeOnlyTheirSecretsFromTheCurrentOnes() {
        Map<String, String> masked = Secrets.mask(Map.of("n", "1", "token", "old", "secret", "gone"));

        assertThat(MaskedEdits.withCurrentSecrets(masked, Map.of("n", "2", "token", "new")))
                .isEqualTo(Map.of("n", "1", "token", "new"));
    }

    private static JsonNode json(String text) throws IOException {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }
}
